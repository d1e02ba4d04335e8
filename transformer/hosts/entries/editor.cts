import { editorPlugin } from "../editor.js";

export = editorPlugin;
