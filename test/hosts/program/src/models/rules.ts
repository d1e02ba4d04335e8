export const isUnreserved = (qty: number) => qty !== 13 || "is reserved";
