import CalDates

/// The selected days of a calendar. No input makes it break its ``limits``.
///
/// ```swift
/// var selection = DaySelection(.range)
/// selection.tap(Day(2014, 9, 10))
/// selection.tap(Day(2014, 9, 2))
/// selection.range  // 2014-09-02...2014-09-10
/// ```
public struct DaySelection: Sendable {
    /// What a tap does.
    public enum Mode: String, CaseIterable, Hashable, Codable, Sendable {
        /// It replaces the selected day.
        case single
        /// It adds or removes a day.
        case multiple
        /// It starts a range, and the next one ends it.
        case range
    }

    /// What a tap does.
    public let mode: Mode
    /// What may be selected. Setting it drops the days that it no longer allows.
    public var limits: SelectionLimits { didSet { enforceLimits() } }
    /// The selected range, which in single mode is one day long. It is `nil` in multiple mode.
    public private(set) var range: ClosedRange<Day>?
    /// The day where an unfinished range was started.
    public private(set) var anchor: Day?
    private(set) var separateDays: Set<Day> = []

    /// An empty selection.
    public init(_ mode: Mode = .single, limits: SelectionLimits = SelectionLimits()) {
        (self.mode, self.limits) = (mode, limits)
    }

    /// The selected days, in order.
    public var days: [Day] { range.map { Array($0) } ?? separateDays.sorted() }

    /// How many days are selected.
    public var count: Int { range?.count ?? separateDays.count }

    /// Whether no day is selected.
    public var isEmpty: Bool { range == nil && separateDays.isEmpty }

    /// Whether `day` is selected.
    public func contains(_ day: Day) -> Bool {
        range.map { $0.lowerBound <= day && day <= $0.upperBound } ?? separateDays.contains(day)
    }

    /// Taps a day. A range that meets a limit on its way there ends at that limit.
    @discardableResult
    public mutating func tap(_ day: Day) -> SelectionChange {
        change { selection in
            if selection.separateDays.remove(day) != nil { return nil }
            if let refusal = selection.limits.refusal(of: day) { return refusal }
            guard selection.anchor != nil else { return selection.start(at: day) }
            defer { selection.anchor = nil }
            return selection.stretch(to: day)
        }
    }

    /// Starts a drag, which in range mode starts a new range.
    @discardableResult
    public mutating func beginDrag(at day: Day) -> SelectionChange {
        change { selection in
            selection.anchor = nil
            return selection.start(at: day)
        }
    }

    /// Stretches an unfinished range to `day`. In the other modes, selects `day`.
    @discardableResult
    public mutating func drag(to day: Day) -> SelectionChange {
        change { $0.mode == .range ? $0.stretch(to: day) : $0.start(at: day) }
    }

    /// Finishes the range as it stands.
    public mutating func endDrag() { anchor = nil }

    /// Selects nothing.
    @discardableResult
    public mutating func clear() -> SelectionChange {
        let old = self
        self = DaySelection(mode, limits: limits)
        return SelectionChange(from: old, to: self)
    }

    private mutating func change(_ body: (inout DaySelection) -> SelectionLimits.Refusal?) -> SelectionChange {
        let old = self
        let refusal = body(&self)
        return SelectionChange(from: old, to: self, refusal: refusal)
    }

    private mutating func start(at day: Day) -> SelectionLimits.Refusal? {
        if let refusal = limits.refusal(of: day) { return refusal }
        switch mode {
        case .single:
            range = day...day
        case .multiple:
            guard contains(day) || count < limits.maximumCount ?? .max else { return .tooMany }
            separateDays.insert(day)
        case .range:
            guard limits.maximumLength ?? 1 > 0 else { return .tooLong }
            (range, anchor) = (day...day, day)
        }
        return nil
    }

    private mutating func stretch(to day: Day) -> SelectionLimits.Refusal? {
        guard let anchor else { return nil }
        let (end, refusal) = limits.reach(from: anchor, to: day)
        range = min(anchor, end)...max(anchor, end)
        return refusal
    }

    private mutating func enforceLimits() {
        let old = self
        (range, anchor, separateDays) = (nil, nil, [])
        for day in old.separateDays.sorted() { _ = start(at: day) }
        guard let range = old.range else { return }
        let first = old.anchor ?? limits.clamp(range.lowerBound)
        guard old.contains(first), start(at: first) == nil else { return }
        _ = stretch(to: first == range.upperBound && old.anchor != nil ? range.lowerBound : range.upperBound)
        anchor = old.anchor
    }
}
