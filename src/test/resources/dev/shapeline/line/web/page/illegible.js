// Lists text under 14 px or under WCAG's contrast of 4.5, controls under 44 px, and a page wider than its screen.
function illegible() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((level) => level / 255)
      .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const grounds = (node) => (node ? [...grounds(node.parentElement), getComputedStyle(node).backgroundColor] : []);
  const faults = [];
  for (const node of document.querySelectorAll('body *')) {
    if (!node.checkVisibility({ opacityProperty: true }) || node.matches(':disabled, [aria-disabled=true]')) continue;
    const { fontSize, color } = getComputedStyle(node);
    const { width, height } = node.getBoundingClientRect();
    const name = `${node.tagName} ${node.id} ${node.textContent.slice(0, 30)}`;
    if (node.matches('button, a, select, summary, input:not([type=checkbox])') && Math.min(width, height) < 43.5) faults.push(`small: ${name}`);
    if (node.matches('dialog') && node.scrollWidth > node.clientWidth) faults.push(`wide: ${name}`);
    if (![...node.childNodes].some((child) => child.data?.trim())) continue;
    const ratio = luminance([color]) / luminance(grounds(node));
    if (Number.parseFloat(fontSize) < 14) faults.push(`${fontSize}: ${name}`);
    if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${name}`);
  }
  const page = document.documentElement;
  return page.scrollWidth > page.clientWidth ? [...faults, `the page is ${page.scrollWidth} px wide`] : faults;
}
