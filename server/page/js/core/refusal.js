/** Something that cannot be done, with a message that is fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [field] the key of the value that is at fault, if one is
   * @param {string} [ofField] the message to show beside that value's field, with {field} for its label
   */
  constructor(message, field, ofField = message) {
    super(message);
    this.field = field;
    this.ofField = ofField;
  }
}
