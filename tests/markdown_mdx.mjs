// Compiles and runs each Markdown file of one folder as MDX, and writes what it shows to another as HTML.
import fs from "node:fs";
import path from "node:path";
import { evaluate } from "@mdx-js/mdx";
import frontMatter from "remark-frontmatter";
import gfm from "remark-gfm";

const escape = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const html = (child) => child?.html ?? escape(child ?? "");

function element(tag, props) {
  if (typeof tag === "function") return tag(props);
  const { children, ...attributes } = props;
  const content = [children].flat().map(html).join("");
  if (tag === "fragment") return { html: content };
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${escape(String(value))}"`);
  return { html: `<${tag}${written.join("")}>${content}</${tag}>` };
}

const options = { format: "mdx", remarkPlugins: [frontMatter, gfm], Fragment: "fragment", jsx: element, jsxs: element };
const [source, target] = process.argv.slice(1);
for (const name of fs.readdirSync(source, { recursive: true }).filter((each) => each.endsWith(".md"))) {
  try {
    const page = await evaluate(fs.readFileSync(path.join(source, name)), options);
    const file = path.join(target, name.replace(/\.md$/, ".html"));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, page.default({}).html);
  } catch (error) {
    console.error(`${name}: ${error}`);
    process.exitCode = 1;
  }
}
