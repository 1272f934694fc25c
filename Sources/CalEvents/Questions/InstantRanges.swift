import CalDates
import CalSupport

/// Stretches of time, in order of start.
extension [Range<Instant>] {
    /// The same instants in as few ranges as can hold them.
    var merged: [Range<Instant>] {
        var result: [Range<Instant>] = []
        for range in self where !range.isEmpty {
            if let last = result.last, range.lowerBound <= last.upperBound {
                result[result.count - 1] = last.lowerBound..<Swift.max(last.upperBound, range.upperBound)
            } else {
                result.append(range)
            }
        }
        return result
    }

    /// Those that end after `bounds` starts and start before it ends. The ranges must be merged.
    func reaching(into bounds: Range<Instant>) -> ArraySlice<Range<Instant>> {
        let first = partitionPoint { $0.upperBound > bounds.lowerBound }
        let end = self[first...].partitionPoint { $0.lowerBound >= bounds.upperBound }
        return self[first..<end]
    }

    /// The parts of `bounds` that none of the ranges covers. The ranges must be merged.
    func gaps(in bounds: Range<Instant>) -> [Range<Instant>] {
        var gaps: [Range<Instant>] = []
        var start = bounds.lowerBound
        for taken in reaching(into: bounds) {
            if start < taken.lowerBound {
                gaps.append(start..<taken.lowerBound)
            }
            start = taken.upperBound
        }

        if start < bounds.upperBound {
            gaps.append(start..<bounds.upperBound)
        }
        return gaps
    }
}
