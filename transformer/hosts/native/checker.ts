import type typescript from "typescript";
import type { TypeScript } from "../../plan.js";
import type { Checker } from "../../read/checker.js";
import type { RemoteIndex, RemoteProgram, RemoteSignature, RemoteSymbol, RemoteType } from "./api.js";
import { questioning } from "./questions.js";

// TypeScript 7 has methods where 6 has fields. These views give its types and symbols the older shape, on demand.

const remotes = new WeakMap<object, object>();

/** Makes one view for each remote object, so that views can be compared. */
const viewing = <Remote extends object, View extends object>(create: (remote: Remote) => View) => {
  const views = new WeakMap<Remote, View>();
  return (remote: Remote): View => {
    let view = views.get(remote);
    if (!view) {
      view = create(remote);
      views.set(remote, view);
      remotes.set(view, remote);
    }
    return view;
  };
};

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

const symbolView = viewing((remote: RemoteSymbol) => {
  let declarations: typescript.Declaration[] | undefined;
  return {
    name: remote.name,
    escapedName: remote.escapedName,
    flags: remote.flags,
    get declarations() {
      declarations ??= remote.declarations.map((handle) => handle.resolve());
      return unlessEmpty(declarations);
    },
    get valueDeclaration() {
      return remote.valueDeclaration?.resolve();
    },
  };
});

const optionalSymbol = (remote: RemoteSymbol | undefined): object | undefined => remote && symbolView(remote);

const typeViews = (
  { TypeFlags, ObjectFlags }: TypeScript,
  argumentsOf: (type: RemoteType) => readonly RemoteType[],
): ((remote: RemoteType) => object) => {
  const { Union, Intersection, TemplateLiteral, StringLiteral, NumberLiteral, BigIntLiteral } = TypeFlags;
  class TypeView {
    constructor(
      private readonly remote: RemoteType,
      readonly flags = remote.flags,
      readonly objectFlags = flags & TypeFlags.Object ? remote.objectFlags : 0,
    ) {
      const { value, texts, elementFlags, intrinsicName } = remote;
      Object.assign(this, { value, texts, elementFlags, intrinsicName });
    }
    isUnion = () => !!(this.flags & Union);
    isIntersection = () => !!(this.flags & Intersection);
    isLiteral = () => !!(this.flags & (StringLiteral | NumberLiteral | BigIntLiteral));
    isStringLiteral = () => !!(this.flags & StringLiteral);
    isNumberLiteral = () => !!(this.flags & NumberLiteral);
    isTypeParameter = () => !!(this.flags & TypeFlags.TypeParameter);
    isClassOrInterface = () => !!(this.objectFlags & ObjectFlags.ClassOrInterface);
    getSymbol = () => optionalSymbol(this.remote.getSymbol());
    get symbol() {
      return this.getSymbol();
    }
    get aliasSymbol() {
      return optionalSymbol(this.remote.getAliasSymbol());
    }
    get aliasTypeArguments() {
      return unlessEmpty(this.remote.getAliasTypeArguments().map(view));
    }
    get types() {
      return this.flags & (Union | Intersection | TemplateLiteral) ? this.remote.getTypes().map(view) : undefined;
    }
    get target() {
      return this.objectFlags & ObjectFlags.Reference ? view(this.remote.getTarget()) : undefined;
    }
    get typeArguments() {
      return this.objectFlags & ObjectFlags.Reference ? argumentsOf(this.remote).map(view) : undefined;
    }
    get typeParameters() {
      return unlessEmpty(this.remote.getTypeParameters().map(view));
    }
    /** What `Uppercase` and the like are applied to. */
    get type() {
      return view(this.remote.getTarget());
    }
    get baseType() {
      return view(this.remote.getBaseType());
    }
  }
  const view: (remote: RemoteType) => object = viewing((remote: RemoteType) => new TypeView(remote));
  return view;
};

/** The checker of a TypeScript 7 program, as the reader knows checkers. */
export const checkerView = (ts: TypeScript, program: RemoteProgram): Checker => {
  const ask = questioning(ts, program);
  const type = typeViews(ts, (of) => ask("getTypeArguments", [of]) as RemoteType[]);
  const signature = viewing((remote: RemoteSignature) => ({
    declaration: remote.declaration?.resolve(),
    parameters: remote.getParameters().map(symbolView),
    typeParameters: unlessEmpty(remote.getTypeParameters().map(type)),
  }));
  const index = ({ keyType, valueType, declaration }: RemoteIndex) => ({
    keyType: type(keyType),
    type: type(valueType),
    declaration: declaration?.resolve(),
  });
  const plain = (answer: unknown) => answer;
  const answers: Record<keyof Checker, (answer: never) => unknown> = {
    getAliasedSymbol: symbolView,
    getAnyType: type,
    getApparentType: type,
    getAwaitedType: type,
    getBaseTypes: type,
    getConstantValue: plain,
    getExportSpecifierLocalTargetSymbol: symbolView,
    getExportsOfModule: symbolView,
    getImmediateAliasedSymbol: symbolView,
    getIndexInfosOfType: index,
    getNeverType: type,
    getNonNullableType: type,
    getPropertiesOfType: symbolView,
    getPropertyOfType: symbolView,
    getResolvedSignature: signature,
    getReturnTypeOfSignature: type,
    getShorthandAssignmentValueSymbol: symbolView,
    getSignaturesOfType: signature,
    getStringLiteralType: type,
    getSymbolAtLocation: symbolView,
    getTypeArguments: type,
    getTypeAtLocation: type,
    getTypeFromTypeNode: type,
    getTypeOfSymbol: type,
    getUndefinedType: type,
    isArrayLikeType: plain,
    isArrayType: plain,
    isTupleType: plain,
    isTypeAssignableTo: plain,
    resolveName: symbolView,
    typeToString: plain,
  };
  const methods = Object.entries(answers).map(([name, view]) => [
    name,
    (...given: unknown[]) => {
      const answer =
        ask(
          name,
          given.map((part) => remotes.get(part as object) ?? part),
        ) ?? undefined;
      return Array.isArray(answer)
        ? answer.map(view as typeof plain)
        : answer === undefined
          ? answer
          : view(answer as never);
    },
  ]);
  return Object.fromEntries(methods);
};
