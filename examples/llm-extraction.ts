import type OpenAI from "openai";
import { type Choice, derive, formatErrors, ValidationError, validateJson } from "typeseal";

interface Ticket {
  /** One line on what the customer needs. @minLength 10 */
  summary: string;
  orderId?: string;
  team: Choice<{ billing: "Payments and refunds"; shipping: "Deliveries" }>;
}

const ticket = derive<Ticket>({ target: "openai" });

export const extractTicket = async (client: OpenAI, model: string, email: string, tries = 3): Promise<Ticket> => {
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: email }];
  const json_schema = { name: "ticket", strict: true, schema: ticket.toJsonSchema() };
  for (let attempt = 1; ; attempt++) {
    const { choices } = await client.chat.completions.create({
      model,
      messages,
      response_format: { type: "json_schema", json_schema },
    });
    const reply = choices[0]?.message.content ?? "";
    const result = validateJson(ticket, reply);
    if (result.ok) return result.value;
    if (attempt === tries) throw new ValidationError(result.errors);
    messages.push(
      { role: "assistant", content: reply },
      { role: "user", content: `Correct these errors:\n${formatErrors(result.errors)}` },
    );
  }
};
