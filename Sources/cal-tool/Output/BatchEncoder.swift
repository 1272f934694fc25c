import CalKit
import CalSupport

/// Turns occurrences into bytes. For a long answer other threads do that, while this one finds the next occurrences.
final class BatchEncoder {
    /// So many are encoded here before threads are worth starting.
    private static let shortAnswer: Int = 2000
    private static let largestJob: Int = 4096
    /// Finding is no quicker than encoding, so more would only hold memory and keep the reader waiting.
    private static let mostOpenJobs: Int = 3

    private let encode: @Sendable ([Occurrence]) -> [UInt8]
    private var pipeline: Pipeline<[UInt8]>?
    private var openJobCount: Int = 0
    private var addedCount: Int = 0

    init(_ encode: @escaping @Sendable ([Occurrence]) -> [UInt8]) {
        self.encode = encode
    }

    /// Calls `write` with the bytes that are due, in order. They may be those of earlier batches.
    func add(_ batch: [Occurrence], writing write: ([UInt8]) throws -> Void) rethrows {
        addedCount += batch.count
        guard addedCount > Self.shortAnswer else { return try write(encode(batch)) }

        if pipeline == nil {
            pipeline = Pipeline()
        }
        for start in stride(from: 0, to: batch.count, by: Self.largestJob) {
            let part = Array(batch[start...].prefix(Self.largestJob))
            pipeline?.add { [encode] in encode(part) }
            openJobCount += 1
            try finishJobs(leaving: Self.mostOpenJobs, write)
        }
    }

    func finish(writing write: ([UInt8]) throws -> Void) rethrows {
        try finishJobs(leaving: 0, write)
    }

    private func finishJobs(leaving count: Int, _ write: ([UInt8]) throws -> Void) rethrows {
        while openJobCount > count, let bytes = pipeline?.next() {
            openJobCount -= 1
            try write(bytes)
        }
    }
}
