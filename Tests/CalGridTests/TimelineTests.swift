import CalDates
import CalGrid
import Foundation
import TestSupport
import Testing

/// Weeks in which clocks change: by an hour, by half of one, at midnight, across midnight, and by a whole day.
private let awkwardWeeks = [
    ("Europe/Berlin", Day(2014, 9, 8)), ("Europe/Berlin", Day(2014, 3, 26)), ("Europe/Berlin", Day(2014, 10, 22)),
    ("Australia/Lord_Howe", Day(2014, 4, 2)), ("Australia/Lord_Howe", Day(2014, 10, 1)),
    ("America/Sao_Paulo", Day(2014, 2, 12)), ("America/Sao_Paulo", Day(2014, 10, 15)),
    ("America/Havana", Day(2014, 10, 29)), ("America/St_Johns", Day(2010, 11, 3)), ("Pacific/Apia", Day(2011, 12, 27)),
]

extension SeededGenerator {
    mutating func spans(around days: ClosedRange<Day>, in zone: Zone) -> [EventSpan] {
        (0..<int(1...40)).map { _ in
            let day = days.lowerBound + int(-2...days.count)
            let start = zone.date(at: WallTime(day)) + Double(int(0...1499) * 60)
            let minutes = pick([0, 5, 30, 45, 60, 120, 600, 1439, 1440, 4000])
            return oneIn(5)
                ? .days(day...day + int(0...4)) : .times(DateInterval(start: start, duration: Double(minutes * 60)))
        }
    }

    mutating func timeline() throws -> Timeline {
        let (name, first) = pick(awkwardWeeks)
        let zone = try Fixtures.zone(name)
        let days = first...first + pick([4, 6, 13])
        var timeline = Timeline(
            spans(around: days, in: zone), days: days, in: zone,
            frame: CGRect(x: int(0...20), y: int(0...20), width: int(400...1500), height: int(300...1200)),
            secondZone: oneIn(3) ? .utc : nil, isRightToLeft: oneIn(2))
        timeline.zoom(by: CGFloat(int(3...30)) / 10, around: 200)
        timeline.scroll(to: CGFloat(int(0...900)))
        return timeline
    }

    mutating func month() throws -> MonthLayout {
        var locale = CalendarLocale.posix
        locale.isRightToLeft = oneIn(2)
        let grid = MonthGrid(Month(2014, int(1...12)), options: .init(locale: locale, showsAdjacentDays: !oneIn(3)))
        let zone = try Fixtures.zone("Europe/Berlin")
        let size = CGSize(width: int(300...1500), height: int(300...1000))
        return MonthLayout(
            spans(around: grid.days, in: zone), in: zone,
            geometry: GridGeometry(grid: grid, size: size, headerHeight: 24))
    }
}

extension CGRect {
    var center: CGPoint { CGPoint(x: midX, y: midY) }
}

struct LayoutPropertyTests {
    private func layouts(_ seed: Int) throws -> [any EventLayout] {
        var random = SeededGenerator(seed: seed)
        return try [random.timeline(), random.month()]
    }

    /// Blocks that are scrolled out of view lie under the lanes, and cannot be pointed at.
    private func isInView(_ event: EventFrame, of layout: any EventLayout) -> Bool {
        event.lane != nil || (layout as? Timeline)?.hoursFrame.contains(event.frame.center) == true
    }

    @Test(arguments: 1...150)
    func framesNeverOverlap(seed: Int) throws {
        for layout in try layouts(seed) {
            let bars = layout.eventFrames.filter { $0.lane != nil }.map(\.frame) + layout.overflows.map(\.frame)
            for frames in [bars, layout.eventFrames.filter { $0.lane == nil }.map(\.frame)] {
                let overlapping = frames.indices.filter { index in
                    frames[..<index].contains { $0.intersects(frames[index]) }
                }
                #expect(overlapping.isEmpty)
            }
        }
    }

    @Test(arguments: 1...150)
    func hitTestingInvertsLayout(seed: Int) throws {
        for layout in try layouts(seed) {
            for event in layout.eventFrames where isInView(event, of: layout) {
                #expect(layout.hit(at: event.frame.center)?.event == event)
                #expect(layout.spot(at: event.frame.center).map { event.days.contains($0.day) } == true)
            }
            #expect(layout.focusOrder.sorted() == Set(layout.eventFrames.map(\.index)).sorted())
        }
    }

    @Test(arguments: 1...150)
    func aDragOfNoDistanceChangesNothing(seed: Int) throws {
        for layout in try layouts(seed) {
            for event in layout.eventFrames where isInView(event, of: layout) {
                let frame = event.frame.insetBy(dx: 0.1, dy: 0.1)
                let corners = [frame.origin, CGPoint(x: frame.maxX, y: frame.maxY)]
                for point in [frame.center] + corners where layout.hit(at: point)?.event == event {
                    let begun = EventDrag(from: point, on: layout)
                    var drag = try #require(begun)
                    drag.move(to: point, on: layout)
                    #expect(drag.result == nil && drag.preview(on: layout).isEmpty)

                    drag.move(to: CGPoint(x: point.x + 150, y: point.y + 90), on: layout)
                    drag.move(to: point, on: layout)
                    #expect(drag.result == nil)
                }
            }
        }
    }

    @Test(arguments: 1...100)
    func everyEventIsShownOrCounted(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let timeline = try random.timeline()
        for day in timeline.days {
            let interval = timeline.zone.interval(of: day...day)
            let expected = timeline.spans.count { span in
                guard case .times(let times) = span, !span.isLong else {
                    return span.days(in: timeline.zone).contains(day)
                }
                return interval.duration > 0 && times.start < interval.end
                    && (times.end > interval.start || times.start == interval.start)
            }
            let hidden = timeline.overflows.first { $0.day == day }?.count ?? 0
            #expect(timeline.eventFrames.count { $0.days.contains(day) } + hidden == expected)
        }
    }

    @Test(arguments: awkwardWeeks)
    func theAxisHasEachMinuteOnceAndInOrder(zoneName: String, first: Day) throws {
        let zone = try Fixtures.zone(zoneName)
        let axis = TimeAxis(days: first...first + 6, in: zone)
        for day in axis.days {
            let interval = zone.interval(of: day...day)
            let gaps = axis.gaps(on: day)
            let positions = stride(from: 0, to: axis.length, by: 60).filter { position in
                !gaps.contains { $0.contains(position) }
            }
            let dates = positions.map { axis.date(at: $0, on: day) }

            #expect(dates == Array(stride(from: interval.start, to: interval.end, by: 60)))
            #expect(dates.map { axis.position(of: $0)?.position } == positions)
            #expect(dates.map { zone.wallTime(at: $0).secondOfDay } == positions.map(axis.secondOfDay))
        }
    }
}

/// Each day is 100 points wide after a ruler of 50, and an hour is 60 points high from y = 63.
struct TimelineTests {
    private let berlin: Zone
    private let monday = Day(2014, 9, 8)

    init() throws {
        berlin = try Fixtures.zone("Europe/Berlin")
    }

    private func times(_ day: Day, _ from: Int, _ to: Int) -> EventSpan {
        let ends = [from, to].map { berlin.date(at: WallTime(day, hour: $0 / 100, minute: $0 % 100)) }
        return .times(DateInterval(start: ends[0], end: ends[1]))
    }

    private func timeline(
        _ spans: [EventSpan] = [], from first: Day? = nil, height: CGFloat = 1503, secondZone: Zone? = nil,
        isRightToLeft: Bool = false
    ) -> Timeline {
        var metrics = Timeline.Metrics()
        (metrics.hourHeight, metrics.rulerWidth) = (60, 50)
        let first = first ?? monday
        return Timeline(
            spans, days: first...first + 6, in: berlin, frame: CGRect(x: 0, y: 0, width: 750, height: height),
            metrics: metrics, secondZone: secondZone, isRightToLeft: isRightToLeft)
    }

    /// The middle of a day's column, so many minutes below the top of the hours.
    private func point(day: Int, minutes: Int) -> CGPoint { CGPoint(x: 100 + 100 * day, y: 63 + minutes) }

    private func dragged(on layout: some EventLayout, from start: CGPoint, to end: CGPoint) throws -> EventSpan? {
        var drag = try #require(EventDrag(from: start, on: layout))
        drag.move(to: end, on: layout)
        return drag.result
    }

    @Test func overlapsStandSideBySideAndShortEventsKeepTheirLeastHeight() {
        let frames = timeline([times(monday, 900, 1000), times(monday, 930, 931), times(monday, 1000, 1100)])
            .eventFrames.map(\.frame)
        #expect(frames.map(\.minY) == [603.5, 633.5, 663.5])
        #expect(frames.map(\.height) == [59, 17, 59])
        #expect(frames[0].maxX < frames[1].minX && frames[2].width > 2 * frames[0].width)
    }

    @Test func inRowsAnOverlapShowsAndASuccessorDoesNotCountAsOne() {
        func columns(_ spans: EventSpan...) -> [Int] {
            TimelineLayout(spans, on: TimeAxis(days: monday...monday, in: berlin), step: 3600).blocks.map(
                \.placement.column)
        }

        #expect(columns(times(monday, 1100, 1230), times(monday, 1200, 1300)) == [0, 1])
        #expect(columns(times(monday, 1100, 1230), times(monday, 1230, 1300)) == [0, 0])
    }

    @Test func anEventAcrossMidnightHasTwoBlocksWithOneHandleEach() {
        let timeline = timeline([times(monday, 2200, 2600)])
        #expect(timeline.eventFrames.map(\.days.lowerBound) == [monday, monday + 1])
        let points = [(0, 1322), (0, 1438), (1, 2), (1, 118)].map(point)
        #expect(points.map { timeline.hit(at: $0)?.part } == [.start, .body, .body, .end])
    }

    @Test func aDayOf25HoursHasItsSecondHourAndTheOthersAGap() {
        let sunday = Day(2014, 10, 26)
        let timeline = timeline(
            [times(sunday, 100, 400), times(sunday - 1, 900, 1000), times(sunday, 900, 1000)], from: sunday - 6,
            height: 1563)
        #expect(timeline.hourLines.prefix(5).map(\.time.hour) == [0, 1, 2, 2, 3])
        #expect(timeline.gapFrames.map(\.minY) == Array(repeating: 243, count: 6))
        #expect(timeline.eventFrames.map(\.frame.minY) == [663.5, 123.5, 663.5])
        #expect(timeline.eventFrames[1].frame.height == 239)
    }

    @Test func aDayOf23HoursHasAGap() {
        let sunday = Day(2014, 3, 30)
        let timeline = timeline([times(sunday, 100, 300)], from: sunday - 6)
        #expect(timeline.gapFrames == [CGRect(x: 650, y: 183, width: 100, height: 60)])
        #expect(timeline.eventFrames.map(\.frame.height) == [59])
    }

    @Test func theSecondRulerHoldsForItsDay() throws {
        var timeline = timeline(
            from: Day(2014, 10, 22), height: 1563, secondZone: try Fixtures.zone("America/New_York"))
        #expect(timeline.hourLines.prefix(5).map(\.secondTime?.hour) == [18, 19, 20, nil, 21])
        timeline.rulerDay = Day(2014, 10, 26)
        #expect(timeline.hourLines.prefix(5).map(\.secondTime?.hour) == [18, 19, 20, 21, 22])
        #expect(timeline.rulerFrames.map(\.minX) == [50, 0])
    }

    @Test func itMirrors() {
        let spans = [times(monday, 900, 1000), times(monday, 900, 930), .days(monday - 1...monday + 1)]
        let mirrored = timeline(spans, isRightToLeft: true)
        for (left, right) in zip(timeline(spans).eventFrames, mirrored.eventFrames) {
            #expect(abs(750 - left.frame.maxX - right.frame.minX) < 1e-9 && left.frame.minY == right.frame.minY)
        }
        #expect(mirrored.rulerFrames.map(\.minX) == [700])
        #expect(mirrored.day(inHeaderAt: CGPoint(x: 10, y: 10)) == monday + 6)
    }

    @Test func zoomingKeepsTheTimeUnderThePinchAndNowFollows() {
        var timeline = timeline(height: 500)
        timeline.scroll(toHour: 8)
        let now = berlin.date(at: WallTime(monday + 2, hour: 10))
        #expect(timeline.nowLine(at: now) == CGRect(x: 250, y: 183, width: 100, height: 0))
        #expect(timeline.nowLine(at: now + 7 * 86_400) == nil)

        timeline.zoom(by: 2, around: 183)
        #expect(timeline.metrics.hourHeight == 120 && timeline.nowLine(at: now)?.minY == 183)
        timeline.zoom(by: 0, around: .nan)
        #expect(timeline.hourLines.count == 24 && timeline.offset == 0)
    }

    @Test func aMoveSnapsUnlessOnlyTheDayChanges() throws {
        let timeline = timeline([times(monday, 907, 1007)])
        let press = point(day: 0, minutes: 570)
        #expect(try dragged(on: timeline, from: press, to: point(day: 2, minutes: 573)) == times(monday + 2, 907, 1007))
        #expect(
            try dragged(on: timeline, from: press, to: point(day: 1, minutes: 620)) == times(monday + 1, 1000, 1100))
        #expect(try dragged(on: timeline, from: press, to: CGPoint(x: 400, y: 50)) == .days(monday + 3...monday + 3))
    }

    @Test func aMoveOntoADayOf23HoursKeepsTheTimeOnTheClock() throws {
        let saturday = Day(2014, 3, 29)
        let timeline = timeline([times(saturday, 100, 500)], from: saturday - 5)
        #expect(
            try dragged(on: timeline, from: point(day: 5, minutes: 240), to: point(day: 6, minutes: 240))
                == times(saturday + 1, 100, 600))
    }

    @Test func resizingCrossesDaysAndNeverInverts() throws {
        let timeline = timeline([times(monday, 900, 1000)])
        let (top, bottom) = (point(day: 0, minutes: 542), point(day: 0, minutes: 598))
        #expect(try dragged(on: timeline, from: bottom, to: point(day: 1, minutes: 120)) == times(monday, 900, 2600))
        #expect(try dragged(on: timeline, from: bottom, to: point(day: 0, minutes: 60)) == times(monday, 900, 915))
        #expect(try dragged(on: timeline, from: top, to: point(day: 0, minutes: 510)) == times(monday, 830, 1000))
    }

    @Test func creatingWorksInBothDirectionsAndInTheLanes() throws {
        #expect(
            try dragged(on: timeline(), from: point(day: 1, minutes: 662), to: point(day: 1, minutes: 598))
                == times(monday + 1, 1000, 1100))
        #expect(
            try dragged(on: timeline(), from: CGPoint(x: 300, y: 50), to: CGPoint(x: 100, y: 400))
                == .days(monday...monday + 2))
        #expect(EventDrag(from: CGPoint(x: 20, y: 300), on: timeline()) == nil)
    }

    @Test func oneDayTakesATimeAmongTheHoursButATripStaysWhole() throws {
        let timeline = timeline([.days(monday...monday), .days(monday + 2...monday + 4)])
        #expect(
            try dragged(on: timeline, from: CGPoint(x: 100, y: 50), to: point(day: 1, minutes: 600))
                == times(monday + 1, 1000, 1100))
        #expect(
            try dragged(on: timeline, from: CGPoint(x: 400, y: 50), to: point(day: 4, minutes: 600))
                == .days(monday + 3...monday + 5))
    }

    @Test func aDragGoesOnWhileTheViewScrollsAndPages() throws {
        var view = timeline([times(monday, 100, 200)], height: 363)
        let bottom = point(day: 0, minutes: 300)
        var drag = try #require(EventDrag(from: point(day: 0, minutes: 90), on: view))
        #expect(
            [point(day: 0, minutes: 0), point(day: 0, minutes: 150), bottom].map(view.scrollingSpeed) == [-600, 0, 600])
        #expect([10, 300, 748].map { view.pageStep(at: CGPoint(x: $0, y: 200)) } == [-1, 0, 1])

        view = timeline(from: monday + 7, height: 363)
        view.scroll(toHour: 8)
        drag.move(to: bottom, on: view)
        #expect(drag.result == times(monday + 7, 1230, 1330))
        #expect(drag.preview(on: view).map(\.frame.minY) == [333.5])
    }

    @Test func anEditorStartsFromASpotAndKeepsTheLength() {
        #expect(timeline().spot(at: point(day: 1, minutes: 590))?.newSpan(in: berlin) == times(monday + 1, 930, 1030))
        #expect(CalendarSpot.cell(monday).newSpan(in: berlin) == times(monday, 900, 1000))

        let (first, last) = EventSpan.days(monday...monday + 1).pickerDates(in: berlin)
        #expect(EventSpan(from: first, to: last, isAllDay: false, in: berlin) == times(monday, 900, 3400))
        #expect(
            EventSpan(from: first, to: last, isAllDay: true, in: berlin).starting(at: last, in: berlin)
                == .days(monday + 1...monday + 2))
        #expect(EventSpan(from: last, to: first, isAllDay: false, in: berlin) == times(monday + 1, 1000, 1000))
    }

    @Test func inAMonthAnEventKeepsItsTimeAndABarStretches() throws {
        let geometry = GridGeometry(
            grid: MonthGrid(Month(2014, 10), firstWeekday: .monday), size: CGSize(width: 700, height: 500))
        let (day, trip) = (Day(2014, 10, 21), Day(2014, 10, 7)...Day(2014, 10, 8))
        let month = MonthLayout([times(day, 900, 1000), .days(trip)], in: berlin, geometry: geometry)
        let target = try #require(geometry.frame(of: day + 7)).center

        #expect(try dragged(on: month, from: CGPoint(x: 150, y: 335), to: target) == times(day + 7, 900, 1000))
        #expect(try dragged(on: month, from: CGPoint(x: 295, y: 135), to: target) == .days(trip.lowerBound...day + 7))
        #expect(
            try dragged(on: month, from: CGPoint(x: 50, y: 480), to: CGPoint(x: 900, y: 900))
                == .days(day + 6...day + 12))
        #expect(month.focusOrder == [1, 0])
    }

    @Test(arguments: [CGFloat.nan, .infinity, -5, 0, 1e300])
    func senselessLengthsGiveFiniteFrames(length: CGFloat) {
        var metrics = Timeline.Metrics()
        (metrics.hourHeight, metrics.laneHeight, metrics.minEventHeight, metrics.maximumLanes) = (
            length, length, length, -1
        )
        var timeline = Timeline(
            [times(monday, 900, 1000)], days: monday...monday, in: berlin,
            frame: CGRect(x: 0, y: 0, width: length, height: length), metrics: metrics)
        timeline.fit(including: 8..<18)
        timeline.scroll(to: length)

        #expect(timeline.eventFrames.map { ($0.frame.maxX + $0.frame.maxY).isFinite } == [true])
        #expect(timeline.spot(nearest: CGPoint(x: length, y: length)).day == monday)
    }
}
