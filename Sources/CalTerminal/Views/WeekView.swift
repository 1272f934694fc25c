import CalDates
import CalEvents
import CalGrid
import CalSupport

extension Presentation {
    /// Seven columns over the hours, with all-day events as bars on top and overlapping events side by side.
    package func week(_ week: WeekGrid, agenda: Agenda) -> String {
        screen.render(WeekView(week: week, agenda: agenda, presentation: self).lines)
    }
}

private struct WeekView {
    /// A timed occurrence's part of one day, in rows from midnight.
    private struct Block {
        let occurrence: Occurrence
        let rows: Range<Int>
        let placement: TimeColumns.Placement
    }

    private static let secondsPerRow: Int = 30 * .minute
    private static let officeRows: Range<Int> = 16..<36
    private static let narrowestBlock: Int = 3
    private static let mostLanes: Int = 6

    private let week: WeekGrid
    private let presentation: Presentation
    private let allDay: [Occurrence]
    /// For each column, from the left.
    private let blocks: [[Block]]
    private let gutter: Int
    private let width: Int

    init(week: WeekGrid, agenda: Agenda, presentation: Presentation) {
        (self.week, self.presentation) = (week, presentation)
        gutter = presentation.locale.clockTime(WallTime(week.days.lowerBound, hour: 22)).columns + 1
        width = max(Self.narrowestBlock, (presentation.screen.columns - gutter) / 7 - 1)
        let isLong = { (occurrence: Occurrence) in occurrence.isAllDay || occurrence.instants.count >= .day }
        allDay = agenda.occurrences.filter(isLong)
        let byDay = agenda.occurrencesByDay(in: week.days)
        blocks = week.cellsFromLeft.map { cell in
            let timed = byDay[cell.day, default: []].filter { !isLong($0) }
            let rows = timed.map { Self.rows(of: $0, on: cell.day, in: agenda.zone) }
            return zip(zip(timed, rows), TimeColumns.arrange(rows)).map {
                Block(occurrence: $0.0, rows: $0.1, placement: $1)
            }
        }
    }

    var lines: [Line] {
        let used = blocks.joined().map(\.rows) + [Self.officeRows]
        let rows = ((used.map(\.lowerBound).min() ?? 0) / 2 * 2)..<(used.map(\.upperBound).max() ?? 0)
        let rule = Line(
            String(repeating: "─", count: gutter)
                + String(repeating: "┼" + String(repeating: "─", count: width), count: 7), .dim)
        let hours = rows.map { row in
            let time = presentation.locale.clockTime(WallTime(week.days.lowerBound, second: row * Self.secondsPerRow))
            return line(row % 2 == 0 ? time : "", blocks.map { cell(row, of: $0) })
        }
        let hidden = blocks.map { $0.count { $0.placement.column >= mostColumns } }
        return [title, Line(), headings, rule] + (allDay.isEmpty ? [] : bars + [rule]) + hours + overflow(hidden)
    }

    private var mostColumns: Int { width / Self.narrowestBlock }

    private var title: Line {
        let locale = presentation.locale
        return Line("Week \(week.number)", .bold)
            + Line("  \(locale.title(of: week.days.lowerBound)) – \(locale.title(of: week.days.upperBound))")
    }

    private var headings: Line {
        line(
            "",
            week.cellsFromLeft.map { cell in
                let name = "\(presentation.locale.name(of: cell.day.weekday, length: .abbreviated)) \(cell.number)"
                return Line(cell.day == presentation.today ? "[\(name)]" : name, .bold).centered(in: width)
            })
    }

    private var bars: [Line] {
        let lanes = WeekLanes(allDay.map(\.days), in: week, maximumLanes: Self.mostLanes)
        let lines = Dictionary(grouping: lanes.bars, by: \.lane).sorted { $0.key < $1.key }.map { _, bars in
            var (line, column) = (Line.blank(gutter), 0)
            while column < 7 {
                let bar = bars.first { $0.columns.lowerBound == column }
                line += Line("│", .dim) + (bar.map(text(of:)) ?? .blank(width))
                column += bar?.columns.count ?? 1
            }
            return line
        }
        return lines + overflow(week.cellsFromLeft.map { lanes.hiddenCount(on: $0.day) })
    }

    private func text(of bar: WeekLanes.Bar) -> Line {
        let occurrence = allDay[bar.index]
        let (goesLeft, goesRight) =
            week.isRightToLeft ? (bar.continuesAfter, bar.continuesBefore) : (bar.continuesBefore, bar.continuesAfter)
        let room = bar.columns.count * (width + 1) - 1 - (goesRight ? 1 : 0)
        let title = Line((goesLeft ? "←" : "") + occurrence.title).truncated(to: room)
        let line = title + Line(String(repeating: "━", count: room - title.columns) + (goesRight ? "→" : ""))
        return line.restyled { $0 = presentation.style(ofCalendar: occurrence.calendar) }
    }

    private func cell(_ row: Int, of blocks: [Block]) -> Line {
        let present = blocks.filter { $0.rows.contains(row) && $0.placement.column < mostColumns }
        return present.sorted { $0.placement.column < $1.placement.column }.reduce(Line()) { line, block in
            let count = min(block.placement.columnCount, mostColumns)
            let (left, right) = (block.placement.column * width / count, (block.placement.column + 1) * width / count)
            let text = block.occurrence.title.wrapped(toColumns: right - left - 1, mostLines: block.rows.count)
            let offset = row - block.rows.lowerBound
            let content = (offset == 0 ? "┏" : "┃") + (offset < text.count ? text[offset] : "")
            return line.fitted(to: left) + Line(content, presentation.style(ofCalendar: block.occurrence.calendar))
        }
    }

    private func overflow(_ counts: [Int]) -> [Line] {
        counts.allSatisfy { $0 == 0 } ? [] : [line("", counts.map { Line($0 == 0 ? "" : "+\($0) more", .dim) })]
    }

    private func line(_ label: String, _ cells: [Line]) -> Line {
        cells.reduce(Line(label + " ", .dim).rightAligned(in: gutter)) { $0 + Line("│", .dim) + $1.fitted(to: width) }
    }

    private static func rows(of occurrence: Occurrence, on day: Day, in zone: Zone) -> Range<Int> {
        let seconds = [occurrence.start, occurrence.end].map {
            (zone.wallTime(at: $0).seconds - WallTime(day).seconds).clamped(to: 0...Int.day)
        }
        let first = min(seconds[0], .day - 1) / secondsPerRow
        return first..<max(first + 1, seconds[1].ceilDivided(by: secondsPerRow))
    }
}
