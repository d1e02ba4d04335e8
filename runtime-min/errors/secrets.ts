// A message goes to logs and to clients, so it never shows a value that may be a secret.

const secretWords =
  /pass ?(w|phrase|code)|secret(?!ar)|(?<!(max|total|prompt|completion) )token(?!iz|s? (count|limit))(?!(?<=put token)s)|(api|access|private|signing|encryption|license|master|auth|ssh|stripe) ?key|credential|authorization|cookie|bearer|\b((user|db)?pass|pwd?|pin|otp|jwt|cv[cv]|auth)\b/i;

/** Whether a key, or any key of a path, names a secret, in any spelling. */
export const namesSecret = (keys: string): boolean =>
  // The end of a key that was cut short could say anything.
  /[A-Z]_KEY\b|…/.test(keys) ||
  secretWords.test(keys.replace(/\\.|[^a-zA-Z]|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z])/g, " ").replace(/ +/g, " "));

/** Whether a key may be half of a secret's name, whose other half is the key before or after it: `api.key`. */
export const mayJoinSecretName = (key: string): boolean => /^[^a-z]*key|pass[^a-z]*$/i.test(key);

/** Whether a text has a user's details before an `@`, as a URL does, or sets a secret in the part that would be shown. */
export const holdsCredentials = (text: string): boolean =>
  /^[^:/]*[:/].*@/s.test(text) || (text.includes("=") && namesSecret(text.slice(0, 64)));
