import CalEvents
import Foundation

/// A label in a page's header: a calendar's name after a dot in its colour, or a note with no dot.
struct LegendEntry {
    let label: String
    let color: CalendarColor?

    /// Where the label is cut. Names share the header, while a note has it to itself.
    var maximumWidth: CGFloat {
        guard color != nil else { return 300 }
        return 110
    }
}
