import { buildDefault, coerceForm, validate } from "typeseal";

interface Booking {
  /** @minLength 1 @errorMessage Tell us your name */
  name: string;
  /** @integer @minimum 1 @default 2 */
  guests: number;
  breakfast: boolean;
  rooms: { beds: number }[];
  note?: string;
}

export const blankBooking = () => buildDefault<Booking>();

export const submit = (form: FormData | URLSearchParams) => validate<Booking>(coerceForm<Booking>(form));
