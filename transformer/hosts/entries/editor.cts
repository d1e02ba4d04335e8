import { editorPlugin } from "../adapters/editor.js";

export = editorPlugin;
