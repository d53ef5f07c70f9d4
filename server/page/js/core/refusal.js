/** Something that cannot be done, with a message that is fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {{ code?: string, field?: string, of_field?: string }} details `field` is the key of the value
   *   that is at fault, and `of_field` what to say beside it, with {field} for its label
   */
  constructor(message, { code, field, of_field }) {
    super(message);
    this.code = code;
    this.field = field;
    this.ofField = of_field ?? message;
  }
}
