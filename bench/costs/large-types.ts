import { PLUGINS, TSPC, writeProject } from "../prepare.js";
import { duration, table } from "../report.js";
import { kilobytesOf, outputsIn, runBuild } from "./builds.js";

const TYPES = [
  ["@octokit/webhooks-types", "WebhookEvent"],
  ["discord-api-types/v10", "APITemplate"],
  ["discord-api-types/v10", "APIChannel"],
  ["openapi-types", "OpenAPIV3_1.Document"],
  ["vega-lite", "TopLevelSpec"],
  ["schema-dts", "Person"],
  ["fhir/r4.js", "Bundle"],
  ["stripe", "Stripe.Event"],
  ["@aws-sdk/client-ec2", "DescribeInstancesResult"],
  ["@octokit/openapi-types", 'components["schemas"]'],
  ["@slack/types", "SlackEvent"],
  ["kubernetes-types/apps/v1.js", "StatefulSet"],
  ["@notionhq/client", "CreatePageParameters"],
  ["@grammyjs/types", "Update"],
  ["vscode-languageserver-protocol", "InitializeParams"],
  ["@typescript-eslint/types", "TSESTree.Program"],
  ["devtools-protocol/types/protocol-mapping.js", "ProtocolMapping.Events"],
  ["csstype", "Properties"],
];

export const largeTypes = (): string => {
  const rows = TYPES.map(([module, type]) => {
    const main = `import type * as types from "${module}"; import { validate } from "typeseal";
      export default (value: unknown) => validate<types.${type}>(value, { underivable: "pass" });`;
    const plain = runBuild([TSPC], writeProject("large", PLUGINS.none, { main }));
    if (!plain.succeeded) throw new Error(plain.printed);
    const root = writeProject("large", PLUGINS.typeseal, { main });
    const { nanoseconds, megabytes, succeeded, printed } = runBuild([TSPC], root);
    if (!succeeded && !/main\.ts\(.*NOLA2002(?!.*fault of its own)/.test(printed)) throw new Error(printed);
    return [
      `\`${type}\` of ${/^(@[^/]+\/)?[^/]+/.exec(module)?.[0]}`,
      duration(plain.nanoseconds),
      duration(nanoseconds),
      `${megabytes} MB`,
      succeeded ? `${kilobytesOf(outputsIn(root), true)} KB` : "refused",
    ];
  });
  return table(["`validate` (target: 3x or 10 s, and 1 GB)", "No plugin", "typeseal", "Memory", "Minified"], rows);
};
