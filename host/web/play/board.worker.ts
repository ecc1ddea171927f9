// The link runs here, since a hidden page's timers fire only once a second, and a board takes that for a dead host.

import { expose } from "comlink";
import { BoardSession } from "./session.ts";

expose(new BoardSession());
