import { register } from "../node/register.js";

register(__filename);
