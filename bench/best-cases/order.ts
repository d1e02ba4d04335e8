// The order, checked by hand. It reports no errors, tests no value for being an object, and knows one form of date.

const uuid = new RegExp("^xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx$".replace(/x/g, "[\\da-fA-F\\0]"));
const ipv4 = new RegExp("^x\\.x\\.x\\.x$".replace(/x/g, "(?:1\\d\\d|[1-9]?\\d|2[0-4]\\d|25[0-5])"));
const email = /^[\w.]+@[a-z.]+$/;
const instant = /^\d\d\d\d-[01]\d-[0-3]\dT[0-2]\d:[0-5]\d:[0-5]\d\.\d\d\dZ$/;

const isDigit = (text: string, at: number) => (text.charCodeAt(at) - 48) >>> 0 < 10;
const isCapital = (text: string, at: number) => (text.charCodeAt(at) - 65) >>> 0 < 26;
const digit = (text: string, at: number) => text.charCodeAt(at) - 48;

const isHead = ({ id, status, customer: { name, email: mail, ip }, address: { street, zip, country } }: any): boolean =>
  uuid.test(id) &&
  (status === "draft" || status === "placed" || status === "paid" || status === "shipped" || status === "returned") &&
  (name.length - 1) >>> 0 < 100 &&
  email.test(mail) &&
  ipv4.test(ip) &&
  street.length > 0 &&
  zip.length === 5 &&
  isDigit(zip, 0) &&
  isDigit(zip, 1) &&
  isDigit(zip, 2) &&
  isDigit(zip, 3) &&
  isDigit(zip, 4) &&
  country.length === 2 &&
  isCapital(country, 0) &&
  isCapital(country, 1);

const isLine = ({ sku, qty, price, note }: any): boolean =>
  sku.length === 8 &&
  isCapital(sku, 0) &&
  isCapital(sku, 1) &&
  isCapital(sku, 2) &&
  sku.charCodeAt(3) === 45 &&
  isDigit(sku, 4) &&
  isDigit(sku, 5) &&
  isDigit(sku, 6) &&
  isDigit(sku, 7) &&
  Number.isInteger(qty) &&
  qty >= 1 &&
  qty <= 999 &&
  price >= 0 &&
  (note === undefined || note.length <= 200);

export const isOrder = (order: any): boolean => {
  const { lines } = order;
  for (let index = 0; index < lines.length; index++) if (!isLine(lines[index])) return false;
  return isHead(order) && instant.test(order.createdAt) && instant.test(order.updatedAt);
};

/** Reads the digits, and checks nothing. */
const dateOf = (text: string): Date => {
  const month = digit(text, 5) * 10 + digit(text, 6);
  const year =
    digit(text, 0) * 1000 + digit(text, 1) * 100 + digit(text, 2) * 10 + digit(text, 3) + ((month - 3) >> 31);
  const dayOfYear = (((153 * ((month + 9) % 12) + 2) / 5) | 0) + digit(text, 8) * 10 + digit(text, 9);
  const days = year * 365 + (year >> 2) - ((year / 100) | 0) + ((year / 400) | 0) + dayOfYear - 719469;
  const minutes = digit(text, 11) * 600 + digit(text, 12) * 60 + digit(text, 14) * 10 + digit(text, 15);
  const rest =
    digit(text, 17) * 1e4 + digit(text, 18) * 1e3 + digit(text, 20) * 100 + digit(text, 21) * 10 + digit(text, 22);
  return new Date(days * 864e5 + minutes * 6e4 + rest);
};

export const copyOrder = (order: any): object | false => {
  const { id, status, createdAt, updatedAt, customer, address } = order;
  const lines = new Array(order.lines.length);
  for (let index = 0; index < lines.length; index++) {
    const line = order.lines[index];
    if (!isLine(line)) return false;
    const { sku, qty, price, note } = line;
    lines[index] = note === undefined ? { sku, qty, price } : { sku, qty, price, note };
  }
  return (
    isHead(order) && {
      id,
      status,
      createdAt: dateOf(createdAt),
      updatedAt: dateOf(updatedAt),
      customer: { name: customer.name, email: customer.email, ip: customer.ip },
      address: { street: address.street, zip: address.zip, country: address.country },
      lines,
    }
  );
};
