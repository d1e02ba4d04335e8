import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createProject } from "./support/project.js";

test("a Vite page validates a form in Chromium, under a CSP that forbids eval", async () => {
  const project = createProject({
    "vite.config.js": 'import typeseal from "typeseal/vite"; export default { plugins: [typeseal()] };',
    "index.html": `<form><input name="mail"><input name="lines[0].qty"><button>Send</button></form><output></output><p></p>
      <script type="module" src="/src/page.ts"></script>`,
    "src/page.ts": `import { coerceForm, formatErrors, validate } from "typeseal"; import type { Line } from "./models/line.js";
      interface Form { /** @format email */ mail: string; lines: Line[] }
      const [form, output, note] = ["form", "output", "p"].map((name) => document.querySelector(name) as HTMLFormElement);
      try { new Function(""); } catch { note.textContent = "eval is blocked"; }
      form.onsubmit = (event) => {
        event.preventDefault();
        const result = validate<Form>(coerceForm<Form>(new FormData(form)));
        output.textContent = result.ok ? JSON.stringify(result.value) : formatErrors(result.errors);
      };`,
  });
  project.run("vite build");
  const server = createServer(({ url }, response) => {
    const isScript = url.endsWith(".js");
    response.writeHead(200, {
      "content-security-policy": "default-src 'self'",
      "content-type": isScript ? "text/javascript" : "text/html",
    });
    response.end(readFileSync(`${project.root}/dist${isScript ? url : "/index.html"}`));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await project
    .require("playwright-core")
    .chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  onTestFinished(() => browser.close().then(() => void server.close()));

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const submit = async (mail, qty) => {
    await page.fill("[name=mail]", mail);
    await page.fill("[name^=lines]", qty);
    await page.click("button");
    return page.textContent("output");
  };
  expect(await submit("x", "0")).toBe(
    'mail: expected a valid email, got "x"\nlines[0].qty: expected a number ≥ 1, got 0',
  );
  expect(await submit("a@b.c", "2")).toBe('{"mail":"a@b.c","lines":[{"qty":2}]}');
  expect(await page.textContent("p")).toBe("eval is blocked");
});
