import CalDates
import CalDrawing
import CalEvents
import Foundation
import Testing

struct ChartTests {
    private let firstDay: Day = Day(2014, 9, 1)

    @Test func chartCountsOverlapsOnceAndSharesANight() throws {
        let events = [event(atHour: 9, hours: 2), event(atHour: 10, hours: 2), event(atHour: 22, hours: 5)]
        let loads = try EventList(events).agenda(for: Month(2014, 9).days, in: .utc).loads
        #expect(loads.prefix(3).map(\.busyMinutes) == [300, 180, 0])
        #expect(loads.prefix(3).map(\.eventCount) == [3, 1, 0])

        let drawing = BusyChart(loads, title: "Busy").drawing()
        #expect(drawing.strings(of: .hourLabel) == ["0 h", "1 h", "2 h", "3 h", "4 h", "5 h"])

        let line = try #require(drawing.items(withRole: .chartLine).first?.path)
        #expect(line.elements.count == 30)
        #expect(line.bounds?.minY == 102)
        #expect(line.bounds?.maxY == 545)
    }

    @Test(arguments: zip([0, 1, 30], [0, 0, 1]))
    func chartOfLittleOrNothingStillHasAxes(dayCount: Int, lineCount: Int) {
        let drawing = BusyChart(freeDays(dayCount), title: "Busy").drawing()

        #expect(drawing.count(of: .axis) == 2)
        #expect(drawing.count(of: .chartPoint) == dayCount)
        #expect(drawing.count(of: .chartLine) == lineCount)
        #expect(drawing.strings(of: .hourLabel) == ["0 h", "1 h", "2 h"])
    }

    @Test func aShortChartNumbersItsDaysAndShadesWeekends() {
        let drawing = BusyChart(freeDays(7), title: "Busy").drawing()

        #expect(drawing.strings(of: .dayLabel) == ["1", "2", "3", "4", "5", "6", "7"])
        #expect(drawing.strings(of: .legend) == ["No busy time"])
        // The paper, Saturday and Sunday.
        #expect(drawing.count(of: .background) == 3)
    }

    @Test func aLongChartIsLabelledByMonths() {
        let drawing = BusyChart(freeDays(80), title: "Busy").drawing()

        #expect(drawing.strings(of: .dayLabel) == ["September", "October", "November"])
        #expect(drawing.count(of: .tick) == 3)
        #expect(drawing.count(of: .chartPoint) == 0)
    }

    @Test func theAreaLiesBelowTheAxesAndTheLineAbove() {
        let layers: [DrawingRole] = [.chartArea, .axis, .chartLine]
        let roles = BusyChart(freeDays(7), title: "Busy").drawing().items.map(\.role)

        #expect(roles.filter(layers.contains) == [.chartArea, .axis, .axis, .chartLine])
    }

    private func event(atHour hour: Int, hours: Int) -> Event {
        Event("A", start: .utc(WallTime(firstDay, hour: hour)), end: .duration(EventDuration(hours: hours)))
    }

    private func freeDays(_ count: Int) -> [DayLoad] {
        (0..<count).map { offset in DayLoad(day: firstDay + offset, busyMinutes: 0, eventCount: 0) }
    }
}
