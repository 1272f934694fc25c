import CalDates
import CalEvents

extension Presentation {
    /// One day under its sections' titles.
    package func day(_ source: DayDataSource) -> String {
        let sections = source.sections.flatMap { section in
            [Line(), Line(section.title, Style(isUnderlined: true))]
                + rows(section.rows.map(\.occurrence), on: source.day, showsIDs: true).map { .blank(2) + $0 }
        }
        return screen.render([heading(for: source.day)] + (sections.isEmpty ? [Line("No events.", .dim)] : sections))
    }
}
