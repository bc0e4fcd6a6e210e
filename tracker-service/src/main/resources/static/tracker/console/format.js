// Numbers as words. Units are decimal, as in the rest of Kith.

const formatter = (options) => new Intl.NumberFormat('en', options).format;
const threeDigits = formatter({ maximumSignificantDigits: 3 });

export const number = formatter({ maximumFractionDigits: 3 });
export const whole = formatter({ maximumFractionDigits: 0, signDisplay: 'negative' });
export const percent = formatter({ style: 'percent', minimumFractionDigits: 1 });
export const ratio = (value) => value.toFixed(2);
export const count = (amount, thing) => `${whole(amount)} ${thing}${amount === 1 ? '' : 's'}`;
export const bytes = (amount) => scaled(amount, 'B');
export const rate = (bytesPerSecond) => scaled(bytesPerSecond * 8, 'bit/s');

function scaled(amount, unit) {
  const prefixes = ['', 'k', 'M', 'G', 'T', 'P', 'E'];
  for (; amount >= 999.5 && prefixes.length > 1; amount /= 1000) prefixes.shift();
  return `${threeDigits(amount)} ${prefixes[0]}${unit}`;
}
