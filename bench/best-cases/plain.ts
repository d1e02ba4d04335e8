// Code that only copies or reads, but for the two that test finite numbers.

export const copyTree = ({ id, name, children }: any): object => {
  const copies = new Array(children.length);
  for (let index = 0; index < children.length; index++) copies[index] = copyTree(children[index]);
  return { id, name, children: copies };
};

export const visitTree = ({ name, children }: any): boolean => {
  for (let index = 0; index < children.length; index++) if (!visitTree(children[index])) return false;
  return typeof name === "string";
};

export const copyRecord = (record: any): object => {
  const copy: any = {};
  for (const key of Object.keys(record)) copy[key] = record[key];
  return copy;
};

export const readRecord = (record: any): boolean => {
  for (const key of Object.keys(record)) if (record[key] === undefined) return false;
  return true;
};

export const copyFlat = ({ id, name, email, age, score, active, admin, city, bio }: any): object => ({
  id,
  name,
  email,
  age,
  score,
  active,
  admin,
  city,
  bio,
});

export const isFlat = ({ id, name, email, age, score, active, admin, city, bio }: any): boolean =>
  Number.isFinite(id) &&
  typeof name === "string" &&
  typeof email === "string" &&
  Number.isFinite(age) &&
  Number.isFinite(score) &&
  typeof active === "boolean" &&
  typeof admin === "boolean" &&
  typeof city === "string" &&
  typeof bio === "string";

export const arePairs = (pairs: number[][]): boolean => {
  for (let index = 0; index < pairs.length; index++) {
    const pair = pairs[index];
    if (!(Array.isArray(pair) && pair.length === 2 && Number.isFinite(pair[0]) && Number.isFinite(pair[1])))
      return false;
  }
  return true;
};
