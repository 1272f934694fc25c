import CalKit
import Foundation

extension Race {
    /// A century of month grids. Each job looks at what it made, so that the work cannot be optimised away.
    static func grids(_ calendar: Calendar) -> Race {
        let months = Month(1950, 1)...Month(2049, 12)
        let ours = Job(name: "MonthGrid") {
            months.count { month in
                MonthGrid(month, firstWeekday: .sunday).weeks.count > 3
            }
        }

        let firstDays = months.map { Zone.utc.date(at: WallTime($0.firstDay, hour: 12)) }
        let theirs = Job(name: "42 days from Foundation's Calendar") {
            firstDays.count { first in
                dayNumbers(ofGridAround: first, in: calendar).contains(1)
            }
        }

        return Race(title: "Month grids", jobs: [ours, theirs])
    }

    private static func dayNumbers(ofGridAround first: Date, in calendar: Calendar) -> [Int] {
        let cellCount = 42
        let cellsBefore = calendar.component(.weekday, from: first) - 1
        let offsets = -cellsBefore..<(cellCount - cellsBefore)

        let days = offsets.compactMap { calendar.date(byAdding: .day, value: $0, to: first) }
        return days.map { calendar.component(.day, from: $0) }
    }
}
