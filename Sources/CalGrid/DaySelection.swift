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
    public var limits: SelectionLimits {
        didSet { enforceLimits() }
    }
    /// The selected range, which in single mode is one day long. It is `nil` in multiple mode.
    public private(set) var range: ClosedRange<Day>?
    /// The day where an unfinished range was started.
    public private(set) var anchor: Day?
    /// The selected days in multiple mode.
    private(set) var separateDays: Set<Day> = []

    /// An empty selection, or one as it was saved, without the days that `limits` does not allow.
    ///
    /// - Parameters:
    ///   - mode: What a tap does.
    ///   - days: In any order. Single mode takes the earliest, and range mode all from the earliest to the latest.
    ///   - anchor: The end at which an unfinished range was started. Any other day is ignored.
    ///   - limits: What may be selected.
    public init(
        _ mode: Mode = .single, days: some Sequence<Day> = [Day](), anchor: Day? = nil,
        limits: SelectionLimits = SelectionLimits()
    ) {
        self.mode = mode
        self.limits = limits

        let days = days.sorted()
        guard let first = days.first, let last = days.last else { return }

        switch mode {
        case .single: range = first...first
        case .multiple: separateDays = Set(days)
        case .range: range = first...last
        }
        if mode == .range, anchor == first || anchor == last {
            self.anchor = anchor
        }
        enforceLimits()
    }

    /// The selected days, in order.
    public var days: [Day] {
        range.map(Array.init) ?? separateDays.sorted()
    }

    /// How many days are selected.
    public var count: Int { range?.count ?? separateDays.count }

    /// Whether no day is selected.
    public var isEmpty: Bool { range == nil && separateDays.isEmpty }

    /// Whether `day` is selected.
    public func contains(_ day: Day) -> Bool {
        range?.contains(day) ?? separateDays.contains(day)
    }

    /// Taps a day. A range that meets a limit on its way there ends at that limit.
    @discardableResult
    public mutating func tap(_ day: Day) -> SelectionChange {
        let old = self
        let refusal = applyTap(on: day)
        return SelectionChange(from: old, to: self, refusal: refusal)
    }

    /// Starts a drag, which in range mode starts a new range.
    @discardableResult
    public mutating func beginDrag(at day: Day) -> SelectionChange {
        let old = self
        anchor = nil
        let refusal = start(at: day)
        return SelectionChange(from: old, to: self, refusal: refusal)
    }

    /// Stretches an unfinished range to `day`. In the other modes, selects `day`.
    @discardableResult
    public mutating func drag(to day: Day) -> SelectionChange {
        let old = self
        let refusal = mode == .range ? stretch(to: day) : start(at: day)
        return SelectionChange(from: old, to: self, refusal: refusal)
    }

    /// Finishes the range as it stands.
    public mutating func endDrag() {
        anchor = nil
    }

    /// Selects nothing.
    @discardableResult
    public mutating func clear() -> SelectionChange {
        let old = self
        self = DaySelection(mode, limits: limits)
        return SelectionChange(from: old, to: self)
    }

    private mutating func applyTap(on day: Day) -> SelectionLimits.Refusal? {
        if separateDays.contains(day) {
            separateDays.remove(day)
            return nil
        }
        if let refusal = limits.refusal(of: day) {
            return refusal
        }
        guard anchor != nil else { return start(at: day) }

        let refusal = stretch(to: day)
        anchor = nil
        return refusal
    }

    /// Selects `day` as the mode does it: alone, as one more, or as the anchor of a new range.
    private mutating func start(at day: Day) -> SelectionLimits.Refusal? {
        if let refusal = limits.refusal(of: day) {
            return refusal
        }

        switch mode {
        case .single:
            range = day...day
        case .multiple:
            let hasRoom = count < (limits.maximumCount ?? .max)
            guard hasRoom || contains(day) else { return .tooMany }
            separateDays.insert(day)
        case .range:
            let allowsOneDay = (limits.maximumLength ?? .max) >= 1
            guard allowsOneDay else { return .tooLong }
            range = day...day
            anchor = day
        }
        return nil
    }

    private mutating func stretch(to day: Day) -> SelectionLimits.Refusal? {
        guard let anchor else { return nil }

        let reach = limits.reach(from: anchor, to: day)
        range = min(anchor, reach.end)...max(anchor, reach.end)
        return reach.refusal
    }

    /// Selects the same days again, so that the limits refuse what they do not allow.
    private mutating func enforceLimits() {
        let old = self
        range = nil
        anchor = nil
        separateDays = []

        for day in old.separateDays.sorted() {
            _ = start(at: day)
        }

        guard let oldRange = old.range else { return }
        let origin = old.anchor ?? limits.clamp(oldRange.lowerBound)
        guard old.contains(origin), start(at: origin) == nil else { return }

        let wasStretchedBackwards = old.anchor == oldRange.upperBound
        _ = stretch(to: wasStretchedBackwards ? oldRange.lowerBound : oldRange.upperBound)
        anchor = old.anchor
    }
}

extension DaySelection: Codable {
    private struct Form: Codable {
        let mode: Mode
        /// The days of a multiple selection, or else the ends of the range.
        let days: [Day]
        let anchor: Day?
        let limits: LimitsForm?
    }

    /// Decodes a selection, and refuses one that its mode or its limits do not allow.
    public init(from decoder: any Decoder) throws {
        let form = try Form(from: decoder)
        self.init(form.mode, days: form.days, anchor: form.anchor, limits: form.limits?.limits ?? SelectionLimits())

        guard codedDays == form.days.sorted(), anchor == form.anchor else {
            throw decoder.refusal("the selection breaks its mode or its limits; leave out the days that they refuse")
        }
    }

    /// Encodes all but the limits' ``SelectionLimits/veto``, which is code. Set that again after decoding.
    public func encode(to encoder: any Encoder) throws {
        try Form(mode: mode, days: codedDays, anchor: anchor, limits: LimitsForm(limits)).encode(to: encoder)
    }

    private var codedDays: [Day] {
        guard mode == .range, let range else { return days }
        return [range.lowerBound, range.upperBound]
    }
}

private struct LimitsForm: Codable {
    let minimum: CodedDay?
    let maximum: CodedDay?
    let disabledDays: [CodedDay]?
    let maximumCount: Int?
    let maximumLength: Int?

    init(_ limits: SelectionLimits) {
        minimum = limits.minimum.map(CodedDay.init)
        maximum = limits.maximum.map(CodedDay.init)
        disabledDays = limits.disabledDays.sorted().unlessEmpty?.map(CodedDay.init)
        maximumCount = limits.maximumCount
        maximumLength = limits.maximumLength
    }

    var limits: SelectionLimits {
        SelectionLimits(
            minimum: minimum?.day, maximum: maximum?.day, disabledDays: Set(disabledDays?.map(\.day) ?? []),
            maximumCount: maximumCount, maximumLength: maximumLength)
    }
}
