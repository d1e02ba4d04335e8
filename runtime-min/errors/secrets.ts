// A message goes to logs and to clients, so it never shows a value that may be a secret.

const secretWords =
  /pass ?(w|phrase|code)|secret(?!ar)|(?<!(max|total|put|prompt|completion) )token(?!iz|s? (count|limit))|(api|access|private|signing|encryption|license|master|auth) ?key|credential|authorization|cookie|\b(pass|pwd?|pin|otp|jwt|cv[cv])\b/i;

/** Whether a key, or any key of a path, names a secret, in any spelling. */
export const namesSecret = (keys: string): boolean =>
  secretWords.test(keys.replace(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/g, " "));

/** Whether a text has a user's details before an `@`, as a URL does, or sets a secret in the part that would be shown. */
export const holdsCredentials = (text: string): boolean =>
  /^[^:/]*[:/].*@/s.test(text) || (text.includes("=") && namesSecret(text.slice(0, 64)));
