import { register } from "node:module";

register("./static-urls.js", import.meta.url);
