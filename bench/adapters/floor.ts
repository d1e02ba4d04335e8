import type { Adapter, Operation } from "./adapter.js";

// Hand-written code that does only a part of a row's job, and checks nothing.

const copyTree = ({ id, name, children }: any): object => {
  const copies = new Array(children.length);
  for (let index = 0; index < children.length; index++) copies[index] = copyTree(children[index]);
  return { id, name, children: copies };
};

const visitTree = ({ name, children }: any): boolean => {
  for (let index = 0; index < children.length; index++) if (!visitTree(children[index])) return false;
  return typeof name === "string";
};

const copyRecord = (record: any): object => {
  const copy: any = {};
  for (const key of Object.keys(record)) copy[key] = record[key];
  return copy;
};

const readRecord = (record: any): boolean => {
  for (const key of Object.keys(record)) if (record[key] === undefined) return false;
  return true;
};

const only = (run: Operation["run"]) => () => ({ run });

const FLOORS: Record<string, ReturnType<Adapter>> = {
  order: { validateJson: only(JSON.parse) },
  tree: { validate: only(copyTree), is: only(visitTree), validateJson: only(JSON.parse) },
  record: { validate: only(copyRecord), is: only(readRecord) },
  flat: {
    validate: only(({ id, name, email, age, score, active, admin, city, bio }) => ({
      ok: true,
      value: { id, name, email, age, score, active, admin, city, bio },
      errors: [],
    })),
  },
};

export const floor: Adapter = (_, workload) => FLOORS[workload.replace("10x", "")] ?? {};
