import type { Game } from "./statewise.js";

/** The puzzle games, and Hypersonic, of which the page plays replays. */
export type Tab = Game | "hypersonic";

export const GAMES: Record<Tab, { name: string; about: string; placeholder: string }> = {
  ricochet: {
    name: "Ricochet Robots",
    about:
      "Robots slide until they hit something. Bring the right one to the target in the fewest moves.",
    placeholder: "A drawing, or a game ID such as 8213+4F+A3A2667A+85",
  },
  sokoban: {
    name: "Sokoban",
    about: "Push every box on to a goal. Boxes cannot be pulled.",
    placeholder: "#######\n#@ $ .#\n#######",
  },
  robozzle: {
    name: "RoboZZle",
    about: "Find a small recursive program that steers the robot to every star.",
    placeholder: "robot: 0 0 east\nslots: 3\nbbbr\n...B",
  },
  hypersonic: {
    name: "Hypersonic",
    about:
      "Bots blow up boxes, and try to outlive each other. The white discs are items: a longer range, or one more bomb.",
    placeholder: "A replay that `statewise hypersonic arena --replays` wrote",
  },
};

export const TABS = Object.keys(GAMES) as Tab[];
