export function checkupView() {
  return null;
}
