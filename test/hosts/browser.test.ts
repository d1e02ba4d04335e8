import { expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { visitBuild } from "./support/browser.js";
import { createProject, eventually } from "./support/project.js";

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
  const page = await visitBuild(project);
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

test("a sign-up form on react-hook-form", async () => {
  const project = createProject(
    {
      "package.json": { type: "module" },
      "tsconfig.json": tsconfig({ jsx: "react-jsx", module: "preserve", moduleResolution: "bundler", noEmit: true }),
      "vite.config.js": 'import typeseal from "typeseal/vite"; export default { plugins: [typeseal()] };',
      "index.html": '<main></main><script type="module" src="/src/page.tsx"></script>',
      "src/sign-up.ts": `import type { Default } from "typeseal";
        export const isFree = async (name: string) => (await Promise.resolve(name)) !== "ann" || "is taken";
        export const confirmed = (form: Pick<SignUp, "password" | "again">) =>
          form.password === form.again || { path: "again", message: "passwords do not match" };
        /** @refine confirmed */
        export interface SignUp {
          /** @trim @lowercase @minLength 3 @refine isFree */ name: string;
          /** @trim @format email @errorMessage format: That is no address */ mail: string;
          password: string;
          again: string;
          seats: Default<number, 1>;
        }`,
      "src/page.tsx": `import { standardSchemaResolver } from "@hookform/resolvers/standard-schema";
        import { useState } from "react"; import { createRoot } from "react-dom/client"; import { useForm } from "react-hook-form";
        import { derive } from "typeseal"; import { de } from "typeseal/locales"; import type { SignUp } from "./sign-up";
        const resolver = standardSchemaResolver(derive<SignUp>({ coerce: "form" }).messages(de));
        const Form = () => {
          const { register, handleSubmit, formState: { errors } } = useForm({ resolver });
          const [sent, setSent] = useState("");
          // @ts-expect-error
          void (() => register("other"));
          return <form onSubmit={handleSubmit((value) => setSent(JSON.stringify(value satisfies SignUp)))}>
            {(["name", "mail", "password", "again", "seats"] as const).map((name) => <input key={name} {...register(name)} />)}
            <button>Send</button>
            <output>{sent || Object.entries(errors).map(([name, error]) => name + ": " + error.message).sort().join("; ")}</output>
          </form>;
        };
        createRoot(document.querySelector("main")!).render(<Form />);`,
    },
    { bare: true },
  );
  project.run("typeseal check && vite build");
  const page = await visitBuild(project);
  const shows = async (fields, text) => {
    for (const [name, value] of Object.entries(fields)) await page.fill(`[name=${name}]`, value);
    await page.click("button");
    await eventually(async () => expect(await page.textContent("output")).toBe(text));
  };
  await shows(
    { name: " a ", mail: "x", password: "one", again: "two" },
    "again: passwords do not match; mail: That is no address; name: Bitte mindestens 3 Zeichen eingeben",
  );
  await shows({ name: " Ann ", mail: " a@b.co ", again: "one" }, "name: is taken");
  await shows({ name: " Bea " }, '{"name":"bea","mail":"a@b.co","password":"one","again":"one","seats":1}');
});
