import { objectOf } from "../example.ts";

const text = (description, keywords = {}) => ({ type: "string", description, ...keywords });
const whole = (description, minimum, maximum) => ({
  type: "integer",
  description,
  minimum,
  maximum,
});
const needing = (properties, ...required) => objectOf(properties, { required });
const reads = { readOnlyHint: true };
const key = text("A new UUID for each request. Reuse it when retrying.", { format: "uuid" });
const money = { $ref: "shared#/$defs/Money", description: "The price for the whole stay." };

const tool = (name, description, inputSchema, result, prompts, fields) => ({
  name,
  description,
  inputSchema,
  outputSchema: objectOf(result),
  prompts: prompts.map((prompt) => ({ text: prompt })),
  ...fields,
  policy: { scopes: ["hotel"], ...fields.policy },
});

export const SOUND_CONTEXT = {
  server: { trustBoundary: "scoped-remote" },
  shared: {
    Money: needing(
      { amount: { type: "number" }, currency: { type: "string" } },
      "amount",
      "currency",
    ),
  },
};

/** A well-designed server whose wording comes close to many rules, and should set off none. */
export const SOUND_TOOLS = [
  tool(
    "search_rooms",
    "Search free rooms for a stay. Use when a guest asks what is available today, tomorrow or on any date. Returns up to 50 rooms, cheapest first.",
    needing(
      {
        check_in: text("The first night, e.g. 2027-03-01.", { format: "date" }),
        nights: whole("Length of the stay, between 1 and 30.", 1, 30),
        view: text("One of sea, garden or street.", { enum: ["sea", "garden", "street"] }),
        query: text("Words to match against the name, the description and the amenities."),
        limit: whole("Results per page (max 50).", 1, 50),
      },
      "check_in",
      "nights",
    ),
    {
      rooms: { type: "array", items: objectOf({ room_id: { type: "string" }, price: money }) },
      next_page_token: { type: "string" },
    },
    [
      "Do you have anything free today?",
      "Find me a room with a sea view",
      "What is available in March?",
    ],
    { annotations: reads },
  ),
  tool(
    "create_booking",
    "Book a room. Use once the guest has chosen one. Company bookings require a vat_number. To change or cancel a booking, use the other tools.",
    {
      ...needing(
        {
          room_id: text("From search_rooms."),
          payer: text("Who pays.", { enum: ["guest", "company"] }),
          vat_number: text("The company's tax number. Required when payer is company."),
          payment: {
            description: "Either a card or a voucher.",
            oneOf: [
              needing(
                { method: { const: "card" }, card_token: text("From the payment form.") },
                "method",
                "card_token",
              ),
              needing(
                { method: { const: "voucher" }, code: text("Printed on the voucher.") },
                "method",
                "code",
              ),
            ],
          },
          note: text(
            "Anything for the front desk, such as a late arrival. At most 200 characters.",
            { maxLength: 200 },
          ),
          idempotency_key: key,
        },
        ...["room_id", "payer", "payment", "idempotency_key"],
      ),
      if: { properties: { payer: { const: "company" } } },
      then: { required: ["vat_number"] },
    },
    { booking_id: { type: "string" }, total: money },
    ["Book the garden room for me", "I will take that one", "Reserve it and bill my company"],
    { policy: { idempotencyKeyArgument: "idempotency_key" } },
  ),
  tool(
    "cancel_booking",
    "Cancel a booking and refund what the rate allows. Use when the guest will not come. Stays over 14 nights are reviewed by staff first.",
    needing(
      {
        booking_id: text("Identifies the stay to call off."),
        reason: text("Why, in the guest's words. Not required."),
      },
      "booking_id",
    ),
    { refunded: money },
    ["Cancel my room", "We are not coming after all", "Call off the booking for today"],
    { annotations: { destructiveHint: true, idempotentHint: true } },
  ),
  tool(
    "list_booking_events",
    "List who created, updated or deleted a booking. Use when staff ask about its history.",
    objectOf({
      action: text("Only events of this kind.", { enum: ["create", "update", "delete"] }),
      since: text("The earliest moment to report.", { format: "date-time" }),
      preset: text("A shortcut for since.", { enum: ["today", "last_week"] }),
    }),
    { events: { type: "array", items: { type: "string" } } },
    ["Who changed this booking?", "Show the history of my stay"],
    { annotations: reads },
  ),
];
