import CalDates
import CalEvents

extension Presentation {
    /// One day under its sections' titles.
    package func day(_ source: DayDataSource) -> String {
        var lines = [heading(for: source.day)]
        if source.sections.isEmpty {
            lines.append(Line("No events.", .dim))
        }

        for section in source.sections {
            let rows = rows(section.rows.map(\.occurrence), on: source.day, showsIDs: true)
            lines += [Line(), Line(section.title, Style(isUnderlined: true))]
            lines += rows.indented(by: Self.rowIndent)
        }
        return screen.render(lines)
    }
}
