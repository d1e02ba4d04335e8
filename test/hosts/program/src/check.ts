import { is, stringify } from "typeseal";
import type { Line } from "./models/line.js";
import type { Owner } from "./models/owner.js";

export const write = (line: Line) => stringify<Line>(line);
export const isOwner = (value: unknown) => is<Owner>(value);
