// The page in a browser that WebDriver drives.
import { By, until, type WebDriver } from 'selenium-webdriver';

/** Runs in the page. WebDriver itself reports neither errors nor downloads. */
function watch() {
  const errors = [];
  addEventListener('error', (event) => errors.push(event.message));
  addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
  addEventListener('securitypolicyviolation', (event) => errors.push(event.violatedDirective));
  HTMLAnchorElement.prototype.click = () => {};
  const saved = new Promise((resolve) =>
    Object.assign(URL, { createObjectURL: (blob) => resolve(blob.text()) }),
  );
  Object.assign(window, { errors, saved });
}

/** WebKitGTK's own faults: see docs/key-agreement.md and docs/passphrases-and-files.md. */
const isWebKitsFault = ({ algorithm, backend, reason }, { environment }) =>
  environment.runtime.startsWith('WebKit') &&
  ['webcrypto', 'age-encryption'].includes(backend) &&
  /^(x25519: The operation failed|rsa-oaep-\d+: Wrong shared secret|age: Data provided to an operation)/.test(
    `${algorithm}: ${reason}`,
  );

export async function runAndExport(driver: WebDriver, url: string) {
  const find = (locator: By) => driver.wait(until.elementLocated(locator), 180_000);
  const all = (selector: string) => driver.findElements(By.css(selector));
  const press = (name: string) => find(By.xpath(`//button[.='${name}'][not(@disabled)]`)).click();
  await driver.get(url);
  await driver.executeScript(watch);
  await press('Run');
  await find(By.css('.running'));
  await find(By.css('.run-bar:not(.running)'));
  await press('Export JSON');
  const report = JSON.parse(await driver.executeScript('return saved'));
  return {
    report,
    failed: report.results.filter((row) => row.status === 'failed' && !isWebKitsFault(row, report)),
    errors: await driver.executeScript('return errors'),
    // How many libraries it names depends on who wins.
    hasAnswer: (await all('.pick')).length > 0,
    charts: (await all('.plot svg > g')).length,
  };
}
