import { type Derived, parse } from "typeseal";

export const read = <T>(text: string, type?: Derived<T>): T => parse(type, JSON.parse(text));
