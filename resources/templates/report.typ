// All text arrives as JSON, and is only ever placed as a string: never evaluated.
#let report = json(bytes(sys.inputs.report))
#let faces = json(bytes(sys.inputs.fonts))
#let (lang, ..region) = report.words.language.split("-")
#let chinese = lang == "zh"
#let wide = "\\p{Han}\u{3000}-\u{30ff}\u{ff00}-\u{ff60}"
#let colour(name) = rgb(report.colours.at(name))
#let quiet(body) = text(size: 9pt, fill: colour("muted"), body)

#set document(title: report.title, date: none)
// Chinese takes its quotation marks and dashes from its own font.
#set text(
  font: ((name: "Libertinus Serif", covers: regex("[^“”‘’…—]")), ..if chinese { faces.own }, "Libertinus Serif", ..faces.all),
  size: 10.5pt, fill: colour("ink"), number-width: "tabular",
  lang: lang, region: region.find(part => part.len() == 2),
)
// Chinese fills the whole height of its line.
#let air = if chinese { 0.22em } else { 0em }
#set par(leading: 0.6em + air, spacing: 0.9em + air)
// Small Chinese fonts have no bold, so their strokes are thickened.
#show: body => if faces.lacks_bold {
  show regex("[" + wide + "]+"): it => context if text.weight == "bold" { text(stroke: 0.03em + text.fill, it) } else { it }
  body
} else { body }
#set page(
  paper: report.paper,
  margin: (x: 19mm, top: 18mm, bottom: 20mm),
  footer: context quiet[
    #report.title.clusters().slice(0, calc.min(80, report.title.clusters().len())).join().replace("\n", " ")
    #h(1fr) #report.words.page.replace("{page}", str(counter(page).get().first())).replace("{pages}", str(counter(page).final().first()))
  ],
)
#show heading.where(level: 1): it => block(
  above: 1.6em, below: 0.8em, width: 100%, inset: (bottom: 4pt + air / 2), sticky: true,
  stroke: (bottom: 0.5pt + colour("line")),
  text(size: 14pt, fill: colour("accent"), it.body),
)
#show heading.where(level: 2): set text(size: 11.5pt)

// A long unbroken name or path may break rather than run off the page: between its parts, if it has any.
// An empty box allows that: a zero-width space would leak into all text copied from the document.
#let breakable(words, longest) = {
  let is-long(word) = word.len() >= longest and word.contains(regex("[^\\s" + wide + "]{" + str(longest) + "}"))
  let parts(word) = word.matches(regex("[^_/]+[_/]*|[_/]+")).map(found => found.text)
  let broken(part) = if is-long(part) { part.clusters().join(box()) } else { part }
  words.split(" ").map(word => if is-long(word) { parts(word).map(broken).join(box()) } else { word }).join(" ")
}
#let panel(fill, body) = block(width: 100%, fill: fill, inset: (x: 8pt, y: 6pt), radius: 3pt, spacing: 0.7em + air, body)
#let code(body) = panel(colour("backdrop"), text(font: ("DejaVu Sans Mono", ..faces.all), size: 7.5pt, ligatures: false, body))

// A command arrives in lines that can be copied. A page's foot must never come between them.
#let command(lines) = {
  let whole = block(breakable: false, code(lines.join(linebreak())))
  if lines.len() > 55 { page(height: auto, whole) } else { whole }
}

#let paragraph(p) = {
  let words = breakable(p.text, 90)
  if p.style == "lead" { block(text(size: 15pt, weight: "bold", breakable(p.text, 40))) }
  else if p.style == "quiet" { par(quiet(words)) }
  else if p.style == "warning" { panel(colour("warning"), text(size: 9.5pt, words)) }
  else if p.style == "code" { code(words) }
  else if p.style == "command" { command(p.lines) }
  else { par(words) }
}

// A figure is never broken: those of a row shrink until the longest fits its tile.
#let facts(f) = {
  let longest = calc.max(..f.facts.map(fact => fact.value.clusters().len()))
  let size = calc.min(19pt, 800pt / (f.facts.len() * longest))
  block(spacing: 0.7em + air, grid(
    columns: f.facts.map(_ => 1fr), gutter: 5pt, fill: colour("backdrop"), inset: (x: 8pt, y: 6pt),
    ..f.facts.map(fact => stack(
      spacing: 6pt, text(size: 9.5pt, fact.label), text(size: size, weight: "bold", fact.value),
      text(size: 8pt, fill: colour("muted"), fact.detail),
    )),
  ))
}

#let whisker(at) = box(width: 4.7em, height: 6pt, {
  place(horizon, dx: at.at(0) * 4em, line(length: (at.at(2) - at.at(0)) * 4em, stroke: 0.8pt + colour("muted")))
  place(horizon, dx: at.at(1) * 4em - 1.7pt, circle(radius: 1.7pt, fill: colour("ink")))
})

#let cell(c) = {
  if c.swatch != none { text(fill: rgb(c.swatch.colour), size: 0.78em, font: "DejaVu Sans", c.swatch.shape) + h(3pt) }
  if c.whisker != none { whisker(c.whisker) }
  breakable(c.text, 24)
}

#let data-table(t, padding: 3.4pt) = {
  if t.title != "" { heading(level: 2, breakable(t.title, 60)) }
  set text(size: 9pt * t.scale)
  block(breakable: t.rows.len() > 10, table(
    columns: t.shares.map(share => share * 1fr),
    align: t.columns.map(column => horizon + if column.numeric { right } else { left }),
    inset: (x: 0.45em, y: padding),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + colour("muted") } else { 0.3pt + colour("line") }),
    table.header(..t.columns.map(column => text(weight: "bold", fill: colour("muted"), breakable(column.title, 24)))),
    ..t.rows.map(row => row.cells.map(cell)).flatten(),
  ))
  if t.note != "" { block(above: 6pt, quiet(breakable(t.note, 90))) }
}

#let picture(f, width) = align(center, image(bytes(f.svg), format: "svg", width: width, alt: f.title))

#let beside(b) = block(breakable: false, width: 100%, {
  align(center, grid(columns: b.figures.map(_ => 49%), gutter: 2%, ..b.figures.map(f => picture(f, 100%))))
  if b.caption != "" { block(above: 6pt, quiet(breakable(b.caption, 90))) }
})

#let matrix(m) = {
  set text(size: 8pt)
  set par(leading: 0.4em + air)
  let n = m.across.len()
  let class(role, name) = [#quiet(role) \ #text(weight: "bold", breakable(name, 12))]
  let counted(c) = grid.cell(
    fill: colour(c.colour).transparentize(100% * (1 - c.shade)),
    [#c.title \ #text(size: 11.5pt, weight: "bold", c.count) #if n > 2 { linebreak() } else { h(2pt) } #c.share],
  )
  grid(
    columns: (0.7fr,) + (1fr,) * n, gutter: 2pt, inset: (x: 2pt, y: 4pt), align: center + horizon,
    [], ..m.across.map(name => class(m.heading, name)),
    class(report.words.actual, m.positive), ..m.cells.slice(0, n).map(counted),
    class(report.words.actual, m.negative), ..m.cells.slice(n).map(counted),
  )
}

#let portrait(p) = block(breakable: false, above: 1.3em, {
  heading(level: 2, breakable(p.title, 60))
  par(text(size: 9.5pt, breakable(p.summary, 90)))
  grid(columns: (1.1fr, 1fr), gutter: 12pt, picture(p.figure, 100%), {
    matrix(p.matrix)
    v(-2pt)
    data-table(p.metrics, padding: 2.9pt)
  })
})

#text(size: 23pt, weight: "bold", breakable(report.title, 36))
#block(above: 10pt + air, text(fill: colour("muted"), breakable(report.subtitle, 90)))

#for section in report.sections {
  heading(section.title)
  for part in section.blocks {
    if part.kind == "Paragraph" { paragraph(part) }
    else if part.kind == "Facts" { facts(part) }
    else if part.kind == "TextTable" { data-table(part) }
    else if part.kind == "Figure" { block(above: 1.4em, width: 100%, picture(part, 138mm)) }
    else if part.kind == "Beside" { beside(part) }
    else { portrait(part) }
  }
}
