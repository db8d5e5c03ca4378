// Counts seconds, but only while the tab is in view.
export class Stopwatch {
  constructor() {
    this.restart(0);
    document.addEventListener("visibilitychange", () => this.restart(this.seconds));
  }

  restart(seconds) {
    this.elapsed = seconds;
    this.since = document.hidden ? null : performance.now();
  }

  get seconds() {
    return this.elapsed + (this.since === null ? 0 : (performance.now() - this.since) / 1000);
  }
}
