import CalSupport

/// A stretch of pixels divided into cells whose lengths differ by one pixel at most.
struct PixelAxis: Hashable, Sendable {
    let start: Int
    let length: Int
    let count: Int
    let spacing: Int

    init(start: Int, length: Int, count: Int, spacing: Int) {
        self.start = start
        self.length = length
        self.count = count

        let gapCount = max(count - 1, 1)
        self.spacing = min(spacing, length / gapCount)
    }

    var whole: Range<Int> { start..<start + length }

    /// The pixels of the cell at `index`, or of the nearest cell that there is.
    func cell(nearest index: Int) -> Range<Int> {
        let index = index.clamped(to: 0...count - 1)
        let roomForCells = length - spacing * (count - 1)
        let offset = start + spacing * index

        let cellStart = offset + roomForCells * index / count
        let cellEnd = offset + roomForCells * (index + 1) / count
        return cellStart..<cellEnd
    }
}
