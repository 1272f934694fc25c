import CalSupport
import Synchronization
import Testing

struct PipelineTests {
    private final class Counter: Sendable {
        let started: Atomic<Int> = Atomic(0)
        let ended: Atomic<Int> = Atomic(0)
    }

    @Test(arguments: [0, 1, 2, 1000])
    func resultsKeepTheOrderOfTheirJobs(count: Int) {
        var pipeline = Pipeline<Int>()
        var results: [Int] = []
        for number in 0..<count {
            pipeline.add { number * number }
            if pipeline.isFull, let result = pipeline.next() {
                results.append(result)
            }
        }
        while let result = pipeline.next() {
            results.append(result)
        }

        #expect(results == (0..<count).map { $0 * $0 })
    }

    @Test func noJobOutlivesThePipeline() {
        let counter = Counter()
        var pipeline = Pipeline<Int>()
        for _ in 0..<200 {
            pipeline.add {
                counter.started.add(1, ordering: .sequentiallyConsistent)
                defer { counter.ended.add(1, ordering: .sequentiallyConsistent) }
                return (0..<2000).reduce(0, +)
            }
        }
        #expect(pipeline.next() == 1_999_000)

        _ = consume pipeline
        let endedCount = counter.ended.load(ordering: .sequentiallyConsistent)
        #expect(counter.started.load(ordering: .sequentiallyConsistent) == endedCount)
    }
}
