import type { Random } from "../../../core/random.ts";
import { FlashMemory } from "./flash-memory.ts";
import { flashModule, storageModule } from "./flash-modules.ts";
import { Heap } from "./heap.ts";
import { LineEditor } from "./line-editor.ts";
import { type Machine, RuleViolation } from "./machine.ts";
import { heatshrinkModule, memoryGlobals, memoryUtilities } from "./memory-functions.ts";
import { Interrupted, Meter } from "./meter.ts";
import { PromptPackets } from "./prompt-packets.ts";
import { Realm } from "./realm.ts";
import { bytesOf, owe, type Runtime } from "./runtime.ts";
import type { EspruinoSpec } from "./spec.ts";
import { Storage } from "./storage.ts";
import { systemGlobals } from "./system-functions.ts";
import { type Callback, Timers } from "./timers.ts";
import type { ConsolePort } from "./usb-serial.ts";

/** What outlives a restart of the interpreter. */
export interface Surroundings {
  machine: Machine;
  spec: EspruinoSpec;
  /** Globals that only this board has. Those under `E` are added to Espruino's `E`. */
  extraGlobals?: (runtime: Runtime) => Record<string, unknown> & { E?: object };
  flash: Uint8Array;
  usb: ConsolePort;
  random: Random;
  collectEvery: number;
  poweredAt: number;
  uncaught: unknown[];
}

/** Ends the running code at `E.reboot()`. */
export class Reboot extends Error {}

const BOOT_FILES = [".boot0", ".boot1", ".boot2", ".boot3"];
/** `reset()` skips this one. */
const BOOT_CODE = ".bootcde";

/** Espruino, from one start to the next: its globals, its event loop and its console. */
export class Interpreter {
  /** Set by `reset()`. */
  wantsReset = false;
  readonly meter: Meter;
  private readonly runtime: Runtime;
  private readonly timers: Timers;
  private readonly storage: Storage;
  private readonly editor = new LineEditor(
    (text) => this.print(text),
    (line) => this.executeLine(line),
  );
  private readonly packets: PromptPackets;
  private consoleName: string | null = "USB";
  private usbListeners: ((data: string) => void)[] = [];
  private busy = false;

  constructor(private readonly around: Surroundings) {
    const { machine, spec, random, usb } = around;
    const meter = new Meter(machine, spec.costs, random, around.collectEvery);
    const heap = new Heap(spec.heap, meter, machine.bus);
    const flash = new FlashMemory(around.flash, spec.flash, (nanos) => meter.wait(nanos, true), random);
    this.meter = meter;
    this.runtime = { machine, spec, random, meter, heap, realm: new Realm(spec.costs, meter, heap), events: [] };
    this.packets = new PromptPackets(this.runtime, this.run, (text) => this.print(text));
    this.timers = new Timers(this.runtime);
    this.storage = new Storage(flash);
    this.runtime.realm.define(this.globals(flash));
    usb.onCtrlC = () => {
      if (this.busy && this.consoleName === "USB") meter.halt ??= new Interrupted();
    };
  }

  /** When the event loop next has something to do. */
  get nextWorkAt(): number {
    return this.around.usb.hasInput || this.runtime.events.length > 0 ? 0 : this.timers.nextDueAt;
  }

  start(isReset: boolean): void {
    this.meter.pay(this.around.spec.costs.startUp);
    this.storage.eraseIfCorrupt();
    for (const name of isReset ? BOOT_FILES : [...BOOT_FILES, BOOT_CODE]) {
      const file = this.storage.find(name);
      if (file) this.run(this.storage.read(file));
    }
    this.print(`\n ${this.around.spec.version}\n>`);
  }

  /** One turn of the event loop. */
  work(): void {
    const { usb, machine, spec } = this.around;
    for (const event of this.runtime.events.splice(0)) this.run(event);
    if (usb.hasInput) {
      const packet = usb.readPacket();
      this.meter.pay(packet.length * spec.costs.element);
      if (this.consoleName === "USB") this.packets.receive(packet, this.editor);
      else for (const listener of this.usbListeners) this.run(() => listener(packet));
    }
    this.timers.runDue(machine.clock.nanos, this.run);
  }

  /** Runs a script and gives its value. What it throws is the caller's to handle. */
  evaluate(code: string): unknown {
    const { heap, realm, machine } = this.runtime;
    this.meter.busySince = machine.clock.nanos;
    heap.loading = true;
    try {
      return realm.run(code);
    } finally {
      heap.loading = false;
    }
  }

  /** Runs a callback as the event loop does. Returns false if Ctrl-C ended it. */
  private readonly run = (callback: Callback): boolean => {
    const { meter } = this;
    meter.debt += this.around.spec.costs.dispatch;
    meter.busySince = this.around.machine.clock.nanos;
    this.busy = true;
    try {
      if (typeof callback === "string") this.evaluate(callback);
      else callback();
    } catch (error) {
      if (error instanceof RuleViolation) meter.stop(error);
      if (!meter.halt) {
        this.around.uncaught.push(error);
        this.print(`Uncaught ${error}\n`);
      }
    }
    this.busy = false;
    const interrupted = meter.halt instanceof Interrupted;
    if (interrupted) {
      meter.halt = undefined;
      this.print("Execution Interrupted\n");
    }
    meter.pay();
    return !interrupted;
  };

  private executeLine(line: string): void {
    this.run(() => {
      // A function typed at the console keeps its text in RAM.
      if (/function|=>/.test(line) && line.length > 1024) this.runtime.heap.keep(line.length * 1.4);
      const value = this.evaluate(line);
      if (this.editor.echoes) this.print(`=${JSON.stringify(value)}\n`);
    });
  }

  private print(text: string): void {
    if (this.consoleName !== "USB") return;
    this.meter.pay(text.length * this.around.spec.costs.element);
    this.meter.wait(this.around.usb.write(bytesOf(text.replaceAll("\n", "\r\n"))), false);
  }

  private globals(flash: FlashMemory): Record<string, unknown> {
    const { runtime, meter, around } = this;
    const mapped = new Map<string, number>();
    const modules: Record<string, object> = {
      Flash: flashModule(runtime, flash),
      Storage: storageModule(runtime, this.storage, flash, mapped),
      heatshrink: heatshrinkModule(runtime),
    };
    const print = (...values: unknown[]): void =>
      this.print(
        `${values.map((value) => (typeof value === "object" ? JSON.stringify(value) : String(value))).join(" ")}\n`,
      );
    const USB = {
      on: (_event: "data", listener: (data: string) => void) => void this.usbListeners.push(listener),
      removeAllListeners: (): void => {
        this.usbListeners = [];
      },
      write(...data: unknown[]): void {
        const bytes = bytesOf(data);
        owe(runtime, bytes.length);
        meter.pay();
        meter.wait(around.usb.write(bytes), false);
      },
    };
    const extra = around.extraGlobals?.(runtime);
    return {
      ...memoryGlobals(runtime),
      ...systemGlobals(runtime, around.poweredAt, () => this.consoleName),
      ...this.timers.globals,
      ...extra,
      E: {
        ...memoryUtilities(runtime, mapped),
        hwRand: () => (runtime.random() * 2 ** 32) | 0,
        on: (_event: "packet", listener: (packet: object) => void): void => {
          this.packets.listener = listener;
        },
        reboot: () => meter.stop(new Reboot()),
        setConsole: (device: unknown): void => {
          if (device !== null && device !== USB && device !== "USB") throw new Error("Unknown device type");
          this.consoleName = device === null ? null : "USB";
        },
        ...extra?.E,
      },
      // Beside USB nothing sets the UART up, so there is nothing to undo.
      ...(around.spec.consoleOnUart ? { Serial1: USB } : { USB, Serial1: { unsetup: () => owe(runtime, 0) } }),
      global: runtime.realm.global,
      print,
      require(name: string): object {
        owe(runtime, 0);
        if (!Object.hasOwn(modules, name)) throw new Error(`Module "${name}" not found`);
        return modules[name];
      },
      // The rest are for the console's users; the build refuses them in firmware.
      console: { log: print },
      echo: (on: unknown): void => {
        this.editor.echo = Boolean(on);
      },
      reset: (): void => {
        this.wantsReset = true;
      },
    };
  }
}
