import type { VNode } from "preact";
import { Block, Card, Chequer, Die, Disc, Domino, ebony, Figure, Flat, ivory } from "./picture-parts";

const red = "#c2473c";
const blue = "#3f7cc4";
const brass = "#e3b964";

const lattice = (lines: number) =>
  Array.from({ length: lines }, (_, n) => `M0 ${n}H${lines - 1}M${n} 0V${lines - 1}`).join("");
const points = (first: number) =>
  [0, 2, 4].map((n) => `M${first + n} 0l.5 3l.5-3zM${1 - first + n} 7l.5-3l.5 3z`).join("");

const hexagon = "M0-1l.866.5v1L0 1l-.866-.5v-1z";
const [wood, lake, hill, grain] = ["#4c8a4b", "#4a9bc7", "#aa9f94", "#e6c35c"];
/** Tiles by their column and row, with the ground of each half. */
const valley = [
  [0, 0, wood, lake],
  [1, 0, lake, lake],
  [2, 0, lake, grain],
  [0.5, 1, hill, wood],
  [1.5, 1, wood, grain],
  [2.5, 1, grain, hill],
  [1, 2, hill, wood],
  [2, 2, wood, wood],
] as const;
const wares = [
  [92, 100, -13, "#7a5a9e", 3, "M0-16l4 12 12 4-12 4-4 12-4-12-12-4 12-4z"],
  [228, 100, 13, "#962f55", 8, "M-15 12l-4-22 11 9 8-14 8 14 11-9-4 22z"],
  [160, 88, 0, "#256d96", 6, "M-19 9h38l-8 9h-23zM2-19q16 12 14 25H2zM-2-13V6h-14z"],
] as const;

/** Each built-in game's felt colour and picture, by the game's id. */
const pictures: Record<string, [string, VNode]> = {
  chess: [
    "#1f6547",
    <>
      <Chequer x={160} y={-14} dark="#8a5a36" />
      <Figure x={204} y={63} kind="rook" color={ebony} />
      <Figure x={116} y={63} kind="pawn" color={ebony} />
      <Figure x={226} y={118} kind="knight" color={ebony} scale={1.3} />
      <Figure x={94} y={118} kind="pawn" color={ivory} scale={1.2} />
      <Figure x={160} y={129} kind="king" color={ivory} scale={1.35} />
    </>,
  ],
  workshop: [
    "#24566b",
    <>
      <Block x={122} y={68} right={62} left={48} height={38} color="#c08a50" />
      <Flat x={122} y={73} scale={1}>
        <rect width="52" height="38" fill="#4a2e19" />
      </Flat>
      <Block x={122} y={22} right={66} left={52} height={7} color={red} />
      <Block x={129} y={38} right={10} left={10} height={8} color={brass} />
      <Disc x={238} y={132} r={27} color="#3b4640" />
      <Figure x={238} y={125} kind="pawn" color={brass} scale={1.35} />
      <Block x={50} y={122} right={18} left={18} height={20} color={ivory} />
    </>,
  ],
  poker: [
    "#1f6547",
    <>
      <Card x={102} y={92} turn={-14} rank="K" suit="heart" />
      <Card x={146} y={90} turn={9} rank="A" suit="spade" />
      <Disc x={232} y={100} r={21} color={blue} count={8} />
      <Disc x={268} y={122} r={21} color={ivory} count={3} />
      <Disc x={224} y={140} r={21} color={red} count={5} />
    </>,
  ],
  blackjack: [
    "#17505c",
    <>
      <path d="M10 20q150 150 300 0" fill="none" stroke={brass} stroke-width="2" opacity="0.6" />
      <Card x={134} y={88} turn={-8} rank="A" suit="spade" />
      <Card x={176} y={94} turn={7} rank="J" suit="heart" />
      <Disc x={62} y={130} r={21} color={brass} count={4} />
      <Disc x={258} y={130} r={21} color={red} count={6} />
    </>,
  ],
  spades: [
    "#235079",
    <>
      <Card x={92} y={96} turn={-22} rank="9" suit="heart" />
      <Card x={136} y={84} turn={-7} rank="K" suit="heart" />
      <Card x={182} y={84} turn={8} rank="A" suit="heart" />
      <Card x={226} y={98} turn={23} rank="2" suit="spade" />
    </>,
  ],
  saltmarket: [
    "#24566b",
    <g>
      {wares.map(([x, y, turn, color, price, emblem]) => (
        <g key={x} transform={`translate(${x} ${y}) rotate(${turn})`}>
          <rect x="-37" y="-52" width="80" height="112" rx="6" opacity="0.25" />
          <rect
            x="-40"
            y="-56"
            width="80"
            height="112"
            rx="6"
            fill={color}
            stroke="#1c2a38"
            stroke-width="3"
          />
          <rect x="-33" y="-36" width="66" height="50" rx="3" fill="#f3e3bd" />
          <rect x="-33" y="18" width="66" height="31" rx="3" fill="#fbf7ec" />
          <path d="M-22 29h44M-15 38h30" stroke="#1c2a3866" stroke-width="3" />
          <path d={emblem} transform="translate(0 -11)" fill="#1c2a38" />
          <circle cx="-28" cy="-44" r="11" fill={brass} stroke="#1c2a38" stroke-width="2" />
          <text x="-28" y="-39" text-anchor="middle" font-size="14" font-weight="700" fill="#1c2a38">
            {price}
          </text>
        </g>
      ))}
    </g>,
  ],
  farvale: [
    "#4a3d33",
    <>
      {valley.map(([column, row, left, right]) => (
        <g
          key={`${column} ${row}`}
          transform={`translate(${72 + column * 70} ${48 + row * 42}) scale(40 28)`}
        >
          <path d={hexagon} transform="translate(0 .2)" fill="#a8946b" />
          <path d={hexagon} fill={left} />
          <path d="M0-1l.866.5v1L0 1C.4.3-.4-.3 0-1" fill={right} />
          <path d={hexagon} fill="none" stroke="#2a201466" stroke-width="0.03" />
        </g>
      ))}
      <Figure x={196} y={98} kind="pawn" color={red} scale={0.9} />
      <Figure x={128} y={138} kind="pawn" color={ivory} scale={0.9} />
    </>,
  ],
  dominoes: [
    "#6d2a33",
    <>
      <Domino x={86} y={30} pips={["048", "02468"]} />
      <Domino x={154} y={64} pips={["02468", "08"]} />
      <Domino x={222} y={98} pips={["08", "012678"]} />
    </>,
  ],
  checkers: [
    "#5c2f33",
    <>
      <Chequer x={160} y={-14} dark="#4a3328" />
      {[138, 182, 226].map((x) => (
        <Disc key={x} x={x} y={54} r={14} color={ivory} />
      ))}
      {[50, 94, 226].map((x) => (
        <Disc key={x} x={x} y={98} r={14} color={red} />
      ))}
      <Disc x={138} y={76} r={14} color={red} count={2} />
      <Disc x={182} y={120} r={14} color={red} />
    </>,
  ],
  go: [
    "#39493f",
    <>
      <Block x={160} y={-26} right={182} left={182} height={14} color="#ddb26c" />
      <Flat x={160} y={-15} scale={20}>
        <path d={lattice(9)} stroke="#4a3318" stroke-width="0.04" />
      </Flat>
      {[
        [160, 45],
        [140, 55],
        [120, 85],
        [200, 65],
        [160, 105],
      ].map(([x, y]) => (
        <Disc key={`${x} ${y}`} x={x} y={y + 2} r={12} color={ebony} />
      ))}
      {[
        [180, 55],
        [160, 65],
        [180, 75],
        [100, 55],
        [220, 95],
      ].map(([x, y]) => (
        <Disc key={`${x} ${y}`} x={x} y={y + 2} r={12} color="#fbf7ec" />
      ))}
    </>,
  ],
  backgammon: [
    "#4a3550",
    <>
      <Block x={165} y={8} right={136} left={156} height={10} color="#5d3a22" />
      <Flat x={165} y={16} scale={20}>
        <rect width="6" height="7" fill="#d9b983" />
        <path d={points(0)} fill="#9c3a30" />
        <path d={points(1)} fill="#35503f" />
      </Flat>
      {[0, 1, 2].map((n) => (
        <g key={n}>
          <Disc x={165 - n * 18} y={28 + n * 9} r={12} color={ivory} />
          <Disc x={181 - n * 18} y={120 + n * 9} r={12} color={ebony} />
        </g>
      ))}
      <Die x={268} y={112} color="#fbf7ec" pips={ebony} />
    </>,
  ],
  dice: [
    "#6b2b32",
    <>
      <g transform="translate(200 84)" stroke="#0005" stroke-linejoin="round">
        <path d="M0-52l45 26v52l-45 26l-45-26v-52z" fill={blue} />
        <path d="M0-30l28 47h-56z" fill="#6aa0dd" />
        <path d="M0-52v22l45 4l-17 43l17 9M28 17l-28 35l-28-35l-17 9M-28 17l-17-43l45-4" fill="none" />
        <text y="11" text-anchor="middle" font-size="19" font-weight="700" fill="#10233b" stroke="none">
          20
        </text>
      </g>
      <Die x={84} y={44} color={brass} pips={ebony} />
      <Die x={122} y={98} color="#fbf7ec" pips={ebony} />
    </>,
  ],
  skirmish: [
    "#46532f",
    <>
      <Flat x={160} y={-90} scale={26}>
        <path d={lattice(14)} stroke="#fff3" stroke-width="0.03" />
      </Flat>
      <Block x={160} y={18} right={78} left={14} height={30} color="#9a978b" />
      <Block x={66} y={40} right={24} left={24} height={24} color="#a4713f" />
      <Disc x={108} y={136} r={21} color={ebony} />
      <Figure x={108} y={130} kind="pawn" color={blue} scale={1.1} />
      <Disc x={212} y={136} r={23} color={ebony} />
      <Figure x={212} y={130} kind="knight" color={red} scale={1.25} />
    </>,
  ],
  dungeon: [
    "#16151d",
    <>
      <ellipse cx={132} cy={118} rx={128} ry={62} fill="#4a4038" />
      <ellipse cx={126} cy={122} rx={96} ry={46} fill="#85704f" />
      <ellipse cx={120} cy={126} rx={58} ry={28} fill="#b99659" />
      <Flat x={160} y={-90} scale={26}>
        <path d={lattice(14)} stroke="#16151d88" stroke-width="0.05" />
      </Flat>
      <Block x={150} y={14} right={56} left={12} height={34} color="#6d6870" />
      <Block x={204} y={44} right={30} left={8} height={32} color="#9a6a38" />
      <Disc x={118} y={134} r={21} color={ebony} />
      <Figure x={118} y={128} kind="pawn" color={blue} scale={1.15} />
      <path d="M272 52l9 3M297 52l-9 3" stroke="#f2685c" stroke-width="4" stroke-linecap="round" />
    </>,
  ],
};

const assorted: [string, VNode] = [
  "#1f6547",
  <>
    <Card x={104} y={90} turn={-12} rank="A" suit="heart" />
    <Figure x={176} y={122} kind="pawn" color={brass} scale={1.6} />
    <Die x={236} y={84} color="#fbf7ec" pips={ebony} />
  </>,
];

export function GamePicture({ game }: { game: string }) {
  const [felt, things] = pictures[game] ?? assorted;
  return (
    <span class="game-picture" style={{ backgroundColor: felt }}>
      <svg viewBox="0 0 320 180" aria-hidden="true">
        {things}
      </svg>
    </span>
  );
}
