import CalKit
import Foundation

extension Race {
    /// A step of scrolling and one of dragging in a week of 100 events, with 100 events in the store and with 100,000.
    ///
    /// The larger store must cost the same, within the noise of a run, and a step at most a hundredth of what `show`
    /// does in one process: open the store and read a month. The command itself takes longer still.
    static func runViewSteps(in folder: URL, zone: Zone) throws -> Bool {
        let week = Day(2026, 9, 7)...Day(2026, 9, 13)
        let month = MonthGrid(Month(2014, 9), firstWeekday: .monday)
        let urls = [0, 99_900].map { folder.appendingPathComponent("views-\($0).db") }

        var jobs: [Job] = []
        for (url, otherCount) in zip(urls, [0, 99_900]) {
            let store = EventStore(at: url)
            try store.importEvents(from: [ICSInput(MadeUpCalendar.text(eventCount: otherCount + 1).utf8)])
            try store.batch("the week") { batch in
                for index in 0..<99 {
                    let start = WallTime(week.lowerBound + index % 7, hour: 8 + index % 10, minute: index % 4 * 15)
                    try batch.add(
                        Event("Meeting", start: .zoned(start, zone), end: .duration(EventDuration(hours: 1))),
                        to: "Week")
                }
            }

            let spans = try store.agenda(for: week, in: zone).spans
            let timeline = Timeline(spans, days: week, in: zone, frame: CGRect(x: 0, y: 0, width: 1000, height: 700))
            jobs.append(Job(name: "scroll, \(otherCount + 100) events") { scroll(timeline) })
            jobs.append(Job(name: "drag, \(otherCount + 100) events") { drag(on: timeline) })
        }
        jobs.append(
            Job(name: "a month of the larger store") {
                min(1, try EventStore(at: urls[1]).agenda(for: month.days, in: zone).occurrences.count)
            })

        let rates = try Race(title: "Steps of a timeline", jobs: jobs).printRates()
        return (0...1).allSatisfy { rates[$0 + 2] > 0.8 * rates[$0] && rates[$0 + 2] > 100 * rates[4] }
    }

    private static let stepCount = 5000

    private static func scroll(_ timeline: Timeline) -> Int {
        var timeline = timeline
        return (0..<stepCount).count { step in
            timeline.scroll(to: CGFloat(step % 500))
            return timeline.eventFrames.count > timeline.hourLines.count
        }
    }

    private static func drag(on timeline: Timeline) -> Int {
        var timeline = timeline
        timeline.scroll(toHour: 8)
        let frame = timeline.eventFrames[0].frame
        var drag = EventDrag(from: CGPoint(x: frame.midX, y: frame.midY), on: timeline)
        return (0..<stepCount).count { step in
            drag?.move(to: CGPoint(x: 200 + step % 700, y: 200 + step % 400), on: timeline)
            return drag?.preview(on: timeline).isEmpty == false
        }
    }
}
