// The things that the games' pictures are made of. A picture is 320 by 180 units.
import type { ComponentChildren } from "preact";

interface At {
  x: number;
  y: number;
}

export const ivory = "#f1e6cc";
export const ebony = "#2a2320";

export function Shadow({ x, y, r }: At & { r: number }) {
  return <ellipse cx={x + r / 4} cy={y + 1} rx={r * 1.15} ry={r * 0.45} fill="#000" opacity="0.28" />;
}

/** Lays its children flat on the table, seen from a corner. Their origin is at x, y. */
export function Flat({ x, y, scale, children }: At & { scale: number; children: ComponentChildren }) {
  return (
    <g transform={`translate(${x} ${y}) scale(${scale} ${scale / 2}) matrix(1 1 -1 1 0 0)`}>{children}</g>
  );
}

/** A box whose top has its far corner at x, y, and reaches `right` and `left` along its two edges. */
export function Block(props: At & { right: number; left: number; height: number; color: string }) {
  const { x, y, right, left, height, color } = props;
  const leftSide = `M${x - left} ${y + left / 2}l${right} ${right / 2}v${height}l${-right} ${-right / 2}z`;
  const rightSide = `M${x + right} ${y + right / 2}l${-left} ${left / 2}v${height}l${left} ${-left / 2}z`;
  const top = `M${x} ${y}l${right} ${right / 2}l${-left} ${left / 2}l${-right} ${-right / 2}z`;
  return (
    <g>
      <path d={top} transform={`translate(5 ${height + 2})`} opacity="0.22" />
      {[leftSide, rightSide, top].map((side) => (
        <path key={side} d={side} fill={color} stroke={color} stroke-width="0.5" />
      ))}
      <path d={leftSide} opacity="0.18" />
      <path d={rightSide} opacity="0.38" />
    </g>
  );
}

export function Disc({ x, y, r, color, count = 1 }: At & { r: number; color: string; count?: number }) {
  const layers = Array.from({ length: count }, (_, layer) => y - layer * 5);
  return (
    <g>
      <Shadow x={x} y={y} r={r} />
      {layers.map((level) => (
        <g key={level} fill={color} stroke="#0005" stroke-width="0.8">
          <path d={`M${x - r} ${level - 5}v5a${r} ${r / 2} 0 0 0 ${2 * r} 0v-5`} />
          <ellipse cx={x} cy={level - 5} rx={r} ry={r / 2} />
          <ellipse cx={x} cy={level - 5} rx={r * 0.65} ry={r * 0.32} stroke="#8888" />
        </g>
      ))}
    </g>
  );
}

const foot = "M-15 0q15 8 30 0v-4q-2-4-7-6h-16q-5 2-7 6z";
const figures = {
  pawn: "M-8-9q5-8 4-17h-4v-3h4a8 8 0 1 1 8 0h4v3h-4q-1 9 4 17z",
  king: "M-9-9q6-16 4-34h-6v-3h5l-4-14q4-3 8.5-4v-4h-4v-3h4v-4h3v4h4v3h-4v4q4.5 1 8.5 4l-4 14h5v3h-6q-2 18 4 34z",
  rook: "M-10-9q3-10 3-24l-4-3v-10h5v4h3.5v-4h5v4h3.5v-4h5v10l-4 3q0 14 3 24z",
  knight: "M-10-9q-1-10 9-20q-4 0-8 1l-5 3l-5-6l11-15l1-7l5 5q17 3 14 26l-2 13z",
};

export function Figure(props: At & { kind: keyof typeof figures; color: string; scale?: number }) {
  return (
    <g transform={`translate(${props.x} ${props.y}) scale(${props.scale ?? 1})`}>
      <Shadow x={0} y={1} r={15} />
      <g fill={props.color} stroke={props.color === ebony ? "#fff4" : "#0006"} stroke-width="0.8">
        <path d={figures[props.kind]} />
        <path d={foot} />
      </g>
    </g>
  );
}

export function Die({ x, y, color, pips }: At & { color: string; pips: string }) {
  const dots = (on: number[][]) => on.map(([u, v]) => <circle key={`${u} ${v}`} cx={u} cy={v} r="0.1" />);
  const near = 0.26;
  const far = 0.74;
  return (
    <g>
      <Block x={x} y={y} right={22} left={22} height={26} color={color} />
      <g fill={pips} transform={`translate(${x} ${y})`}>
        <g transform="matrix(22 11 -22 11 0 0)">
          {dots([
            [near, near],
            [far, far],
            [near, far],
            [far, near],
            [0.5, 0.5],
          ])}
        </g>
        <g transform="matrix(22 11 0 26 -22 11)">
          {dots([
            [near, near],
            [0.5, 0.5],
            [far, far],
          ])}
        </g>
        <g transform="matrix(22 -11 0 26 0 22)">{dots([[0.5, 0.5]])}</g>
      </g>
    </g>
  );
}

const suits = {
  heart: "M0 12C-20-2-8-17 0-6C8-17 20-2 0 12z",
  spade: "M0-13C-20 1-8 13-1 5l-3 9h8l-3-9C8 13 20 1 0-13z",
};

export function Card({
  x,
  y,
  turn,
  rank,
  suit,
}: At & { turn: number; rank: string; suit: keyof typeof suits }) {
  return (
    <g transform={`translate(${x} ${y}) rotate(${turn})`} fill={suit === "heart" ? "#bb342f" : ebony}>
      <rect x="-31" y="-42" width="66" height="92" rx="6" fill="#0004" />
      <rect x="-33" y="-46" width="66" height="92" rx="6" fill="#fbf7ec" stroke="#0003" />
      <text x="-27" y="-27" font-size="18" font-weight="700" font-family="Georgia, serif">
        {rank}
      </text>
      <path d={suits[suit]} transform="scale(1.25)" />
    </g>
  );
}

/** An 8 by 8 board with a rim, whose far corner is at x, y. */
export function Chequer({ x, y, dark }: At & { dark: string }) {
  const squares = Array.from({ length: 32 }, (_, n) => `M${(n % 4) * 2 + ((n >> 2) % 2)} ${n >> 2}h1v1h-1z`);
  return (
    <g>
      <Block x={x} y={y - 9} right={194} left={194} height={9} color="#5d3a22" />
      <Flat x={x} y={y} scale={22}>
        <rect width="8" height="8" fill={dark} />
        <path d={squares.join("")} fill="#e3cba0" />
      </Flat>
    </g>
  );
}

/** `pips` has the places of each half's pips, from 0 to 8. */
export function Domino({ x, y, pips }: At & { pips: [string, string] }) {
  return (
    <>
      <Block x={x} y={y} right={66} left={33} height={9} color={ivory} />
      <Flat x={x} y={y} scale={1}>
        <path d="M33 4v25" stroke={ebony} />
        {pips.flatMap((half, n) =>
          [...half]
            .map(Number)
            .map((at) => (
              <circle
                key={`${n} ${at}`}
                cx={33 * n + 8 + 8.5 * (at % 3)}
                cy={8 + 8.5 * Math.floor(at / 3)}
                r="2.8"
                fill={ebony}
              />
            )),
        )}
      </Flat>
    </>
  );
}
