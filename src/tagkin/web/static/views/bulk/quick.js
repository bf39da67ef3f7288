// Each photo that is judged takes milliseconds, so a first screen rests on few.

import { status } from "../../core/status.js";

const MOST_JUDGED_WHOLE = 500;

export const needsQuickLook = () => status.photos > MOST_JUDGED_WHOLE;
