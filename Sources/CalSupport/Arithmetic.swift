extension Int {
    /// Division that rounds towards minus infinity, as dates before 1970 need.
    @inlinable package func floorDivided(by divisor: Int) -> Int {
        guard self < 0 else { return self / divisor }
        return (self + 1) / divisor - 1
    }

    /// Division that rounds towards plus infinity.
    @inlinable package func ceilDivided(by divisor: Int) -> Int {
        -(-self).floorDivided(by: divisor)
    }

    /// The remainder in `0..<divisor`, also for negative numbers.
    @inlinable package func modulo(_ divisor: Int) -> Int {
        let remainder = self % divisor
        guard remainder < 0 else { return remainder }
        return remainder + divisor
    }

    /// The number limited to `-limit...limit`, so that arithmetic on a caller's value cannot overflow.
    @inlinable package func limited(to limit: Int) -> Int {
        Swift.min(Swift.max(self, -limit), limit)
    }

    /// The whole number at or below `value`, limited to `-limit...limit`. Not-a-number is 0.
    package init(flooring value: Double, limit: Int) {
        guard !value.isNaN else {
            self = 0
            return
        }
        let bound = Double(limit)
        self.init(value.rounded(.down).clamped(to: -bound...bound))
    }
}

extension Comparable {
    @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}
