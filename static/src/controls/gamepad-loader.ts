/** Fetches the gamepad's controls when one connects. Every page that a button leads to calls this. */
export function listenForGamepads(): void {
  addEventListener("gamepadconnected", async () => (await import("./gamepad")).watchGamepads());
}
