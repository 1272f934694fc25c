import CalDates
import Foundation

/// A view that shows events in frames, on which they can be pointed at and dragged: a ``Timeline`` or a ``MonthLayout``.
public protocol EventLayout {
    /// The events. Frames and drags name them by their indices here.
    var spans: [EventSpan] { get }
    /// The viewer's zone.
    var zone: Zone { get }
    /// Whether later days are further left.
    var isRightToLeft: Bool { get }
    /// A frame for each part of an event. No two overlap.
    var eventFrames: [EventFrame] { get }
    /// Where a day has more events than room.
    var overflows: [Overflow] { get }

    /// The day or the time at `point`, or `nil` over a header or a ruler and outside the view.
    func spot(at point: CGPoint) -> CalendarSpot?
    /// The day or the time that is nearest to `point`, for a drag that has left the view.
    func spot(nearest point: CGPoint) -> CalendarSpot
    /// The frames that `span` would have if it were alone, with a bar in `lane`.
    func frames(of span: EventSpan, lane: Int) -> [EventFrame]
    /// 1 if a drag that rests at `point` asks for the next page, -1 for the one before, and otherwise 0.
    func pageStep(at point: CGPoint) -> Int
}

/// What a point of a calendar stands for.
public enum CalendarSpot: Hashable, Sendable {
    /// A month's cell. An event that is dropped there keeps its time of day.
    case cell(Day)
    /// A day's part of the lanes above a timeline's hours.
    case allDay(Day)
    /// An instant in a day's column.
    case time(Date, Day)

    /// The day.
    public var day: Day {
        switch self {
        case .cell(let day), .allDay(let day), .time(_, let day): day
        }
    }

    /// For an event that a double click adds here: an hour from the last half hour or from 09:00, or in a lane the day.
    public func newSpan(in zone: Zone) -> EventSpan {
        let start: Instant
        switch self {
        case .allDay(let day): return .days(day...day)
        case .cell(let day): start = zone.instant(at: WallTime(day, hour: 9))
        case .time(let date, _): start = Instant(date) - zone.wallTime(at: date).secondOfDay % (30 * .minute)
        }
        return EventSpan(start..<start + .hour)
    }
}

/// The part of an event that lies on one day of a timeline, or in one row of lanes.
public struct EventFrame: Hashable, Sendable {
    /// The event's index among the spans.
    public let index: Int
    /// Where it is.
    public let frame: CGRect
    /// The days that this part covers.
    public let days: ClosedRange<Day>
    /// The lane of a bar, or `nil` for a block among the hours.
    public let lane: Int?
    /// Whether the event starts before this part.
    public let continuesBefore: Bool
    /// Whether the event ends after this part.
    public let continuesAfter: Bool
}

extension EventFrame {
    init(_ bar: WeekLanes.Bar, frame: CGRect, lane: Int) {
        self.init(
            index: bar.index, frame: frame, days: bar.days, lane: lane, continuesBefore: bar.continuesBefore,
            continuesAfter: bar.continuesAfter)
    }
}

/// The place for a day's "+N more".
public struct Overflow: Hashable, Sendable {
    /// The day.
    public let day: Day
    /// How many of its events have no frame.
    public let count: Int
    /// Where to say so.
    public let frame: CGRect
}

/// An event under the pointer.
public struct EventHit: Hashable, Sendable {
    /// What dragging from there would change.
    public enum Part: Hashable, Sendable {
        case start, body, end
    }

    /// The frame that was hit.
    public let event: EventFrame
    /// Where in it.
    public let part: Part
}

extension EventLayout {
    /// The event at `point`. The edges at which it starts and ends are handles, which take a quarter of it at most.
    public func hit(at point: CGPoint) -> EventHit? {
        let maxHandle: CGFloat = 8
        guard let spot = spot(at: point) else { return nil }

        // Blocks that are scrolled away lie under the lanes.
        let isAmongHours = if case .time = spot { true } else { false }
        let event = eventFrames.first { ($0.lane == nil) == isAmongHours && $0.frame.contains(point) }
        guard let event else { return nil }

        let frame = event.frame
        let across = isRightToLeft ? frame.maxX - point.x : point.x - frame.minX
        let (position, length) = isAmongHours ? (point.y - frame.minY, frame.height) : (across, frame.width)
        // The ends of a bar move by days, which is of no use for an appointment.
        let handle = isAmongHours || spans[event.index].isLong ? min(maxHandle, length / 4) : 0
        if position < handle, !event.continuesBefore {
            return EventHit(event: event, part: .start)
        }
        return EventHit(event: event, part: position > length - handle && !event.continuesAfter ? .end : .body)
    }

    /// The events in the order in which Tab and a screen reader visit them: by day, and in a day from the top.
    public var focusOrder: [Int] {
        var seen: Set<Int> = []
        let ordered = eventFrames.sorted { first, second in
            (first.days.lowerBound, first.lane ?? .max) < (second.days.lowerBound, second.lane ?? .max)
        }
        return ordered.map(\.index).filter { seen.insert($0).inserted }
    }
}
