export const MICROSECOND = 1e3;
export const MILLISECOND = 1e6;

/** A sequence of actions, which yields the nanoseconds that it waits. */
export type Steps<Result = void> = Generator<number, Result>;

export class Alarm {
  /** In nanoseconds; Infinity while it is not scheduled. */
  dueAt = Infinity;
  next: Alarm | undefined = undefined;

  constructor(
    private readonly clock: VirtualClock,
    readonly callback: () => void,
  ) {}

  schedule(deltaNanos: number): void {
    this.scheduleAt(this.clock.nanos + deltaNanos);
  }

  scheduleAt(nanos: number): void {
    this.cancel();
    this.dueAt = Math.max(nanos, this.clock.nanos);
    this.clock.link(this);
  }

  cancel(): void {
    if (this.dueAt !== Infinity) this.clock.unlink(this);
  }
}

/** Simulated time in nanoseconds, shared by a virtual board, its console and the host. It fits rp2040js's `IClock`. */
export class VirtualClock {
  nanos = 0;
  private first: Alarm | undefined = undefined;

  /** Infinity when nothing is scheduled. */
  get nextAlarmAt(): number {
    return this.first ? this.first.dueAt : Infinity;
  }

  createAlarm(callback: () => void): Alarm {
    return new Alarm(this, callback);
  }

  after(deltaNanos: number, callback: () => void): Alarm {
    const alarm = new Alarm(this, callback);
    alarm.schedule(deltaNanos);
    return alarm;
  }

  /** Cancel the alarm to end it. */
  spawn(steps: Steps): Alarm {
    const alarm: Alarm = this.after(0, () => {
      const step = steps.next();
      if (!step.done) alarm.schedule(step.value);
    });
    return alarm;
  }

  /** Fires, in order, every alarm due by then. Alarms due at the same moment fire as they were scheduled. */
  advanceTo(nanos: number): void {
    for (let alarm = this.first; alarm && alarm.dueAt <= nanos; alarm = this.first) {
      this.nanos = alarm.dueAt;
      this.unlink(alarm);
      alarm.callback();
    }
    if (nanos > this.nanos) this.nanos = nanos;
  }

  link(alarm: Alarm): void {
    let before: Alarm | undefined;
    let after = this.first;
    for (; after && after.dueAt <= alarm.dueAt; after = after.next) before = after;
    alarm.next = after;
    if (before) before.next = alarm;
    else this.first = alarm;
  }

  unlink(alarm: Alarm): void {
    if (this.first === alarm) this.first = alarm.next;
    else {
      let before = this.first as Alarm;
      while (before.next !== alarm) before = before.next as Alarm;
      before.next = alarm.next;
    }
    alarm.dueAt = Infinity;
  }
}
