import { render } from "preact";
import "./ui/base.css";

render(<h1>Baize</h1>, document.body);
