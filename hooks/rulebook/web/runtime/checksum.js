/**
 * Returns the length and Fletcher's two sums over 32-bit words, as `_checksum` in Python does.
 * It is for accidents, not attacks. A CRC is ten times slower, and plain http has no crypto.subtle.
 */
export function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let sum = 0;
  let sumOfSums = 0;
  for (let at = 0; at < words.length; at++) {
    sum = (sum + words[at]) | 0;
    sumOfSums = (sumOfSums + sum) | 0;
  }
  for (const byte of bytes.subarray(words.byteLength)) {
    sum = (sum + byte) | 0;
    sumOfSums = (sumOfSums + sum) | 0;
  }
  return `${bytes.length}-${sum >>> 0}-${sumOfSums >>> 0}`;
}
