import CalKit
import Foundation
import Observation

/// Stands in for an app's views. It reads the model as text, and looks again only when Observation says so.
@MainActor
struct Screen {
    struct Mismatch: Error {
        let expected: String
        let shown: String
        let problem: String?
    }

    private static let patience: Duration = .seconds(120)

    let model: CalendarModel

    /// The month's title, and its days that have a dot.
    var month: String {
        let marked = model.grid.weeks.flatMap(\.cells).filter { cell in
            cell.isInMonth && (model.marks?[cell.day].count ?? 0) > 0
        }
        return "\(model.grid.title): " + marked.map { String($0.number) }.joined(separator: " ")
    }

    var day: String {
        guard let table = model.table else { return "Loading" }

        let rows = table.sections.flatMap(\.rows).map { row(for: $0.occurrence) }
        guard !rows.isEmpty else { return "Nothing on \(table.day)" }
        return rows.joined(separator: ", ")
    }

    var search: String {
        guard !model.searchResults.isEmpty else { return "No results" }
        return model.searchResults.map { "\($0.days.lowerBound) \(row(for: $0))" }.joined(separator: ", ")
    }

    var menu: String {
        [model.editMenu.undo, model.editMenu.redo].map { $0 ?? "-" }.joined(separator: " | ")
    }

    var alert: String { model.problem ?? "" }

    /// Waits until a part of the screen shows `text`, and prints that. It gives up after two minutes.
    func expect(_ part: KeyPath<Screen, String>, _ text: String) async throws {
        let (redraws, redraw) = AsyncStream.makeStream(of: Void.self)
        let timeout = Task {
            try await Task.sleep(for: Self.patience)
            redraw.finish()
        }
        defer { timeout.cancel() }

        redraw.yield()
        for await _ in redraws {
            let shown = withObservationTracking({ self[keyPath: part] }, onChange: { redraw.yield() })
            if shown == text {
                return print("  " + shown)
            }
        }
        throw Mismatch(expected: text, shown: self[keyPath: part], problem: model.problem)
    }

    private func row(for occurrence: Occurrence) -> String {
        let time = model.locale.clockTime(model.zone.wallTime(at: occurrence.start))
        return "\(time) \(occurrence.summary) [\(occurrence.calendar)]"
    }
}
