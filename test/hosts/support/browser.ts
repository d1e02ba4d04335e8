import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";

/** A Chromium page at a URL, which is closed when the test ends. */
export const visit = async (url) => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page;
};

/** The page that a project has built into `dist`, served under a CSP that forbids eval. */
export const visitBuild = async (project) => {
  const server = createServer(({ url }, response) => {
    const isScript = url.endsWith(".js");
    const isStyle = url.endsWith(".css");
    response.writeHead(200, {
      "content-security-policy": "default-src 'self' blob:",
      "content-type": isScript ? "text/javascript" : isStyle ? "text/css" : "text/html; charset=utf-8",
    });
    response.end(readFileSync(`${project.root}/dist${isScript || isStyle ? url : "/index.html"}`));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close());
  return visit(`http://127.0.0.1:${server.address().port}/`);
};
