import { serve } from "../shell/background";
import { readLevel } from "./read";

serve(readLevel);
