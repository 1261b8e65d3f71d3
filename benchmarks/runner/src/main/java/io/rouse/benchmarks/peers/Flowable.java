package io.rouse.benchmarks.peers;

import io.rouse.benchmarks.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.flowable.bpmn.model.BpmnModel;
import org.flowable.bpmn.model.EndEvent;
import org.flowable.bpmn.model.FlowNode;
import org.flowable.bpmn.model.ImplementationType;
import org.flowable.bpmn.model.IntermediateCatchEvent;
import org.flowable.bpmn.model.SequenceFlow;
import org.flowable.bpmn.model.ServiceTask;
import org.flowable.bpmn.model.StartEvent;
import org.flowable.bpmn.model.TimerEventDefinition;
import org.flowable.common.engine.impl.history.HistoryLevel;
import org.flowable.common.engine.impl.persistence.StrongUuidGenerator;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RepositoryService;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.flowable.job.service.impl.asyncexecutor.AsyncJobExecutorConfiguration;

/** Flowable with no history. Each step is an asynchronous task, so that the one before it is durable. */
public final class Flowable extends Peer {
    private static final int THREADS = 16;

    /** A sleeper's business key is its due time. */
    public static final class Delegate implements JavaDelegate {
        @Override
        public void execute(DelegateExecution execution) {
            String due = execution.getProcessInstanceBusinessKey();
            if (due == null) {
                Steps.ran();
            } else {
                Steps.woke(Instant.parse(due));
            }
        }
    }

    private final RuntimeService runtime;
    private final String threeSteps;
    private final String sleeper;

    Flowable(String url) {
        // A start may need two connections at once.
        super(url, 96);
        ProcessEngine engine = configuration().buildProcessEngine();
        runtime = engine.getRuntimeService();
        threeSteps = deploy(engine.getRepositoryService(), "steps", task(true), task(true), task(true));
        sleeper = deploy(engine.getRepositoryService(), "sleeper", timer(), task(false));
    }

    private StandaloneProcessEngineConfiguration configuration() {
        StandaloneProcessEngineConfiguration engine = new StandaloneProcessEngineConfiguration();
        engine.setDataSource(pool).setDatabaseSchemaUpdate("true").setHistoryLevel(HistoryLevel.NONE);
        engine.setIdGenerator(new StrongUuidGenerator());
        engine.setDisableEventRegistry(true).setDisableIdmEngine(true).setEnableEagerExecutionTreeFetching(true);
        engine.setAsyncExecutorCorePoolSize(THREADS).setAsyncExecutorMaxPoolSize(THREADS);
        engine.setAsyncExecutorThreadPoolQueueSize(16_384).setAsyncExecutorActivate(true);
        AsyncJobExecutorConfiguration jobs = engine.getAsyncExecutorConfiguration();
        jobs.setDefaultAsyncJobAcquireWaitTime(Duration.ofSeconds(1));
        jobs.setDefaultQueueSizeFullWaitTime(POLL);
        jobs.setDefaultTimerJobAcquireWaitTime(POLL);
        return engine;
    }

    private static FlowNode task(boolean asynchronous) {
        ServiceTask task = new ServiceTask();
        task.setImplementationType(ImplementationType.IMPLEMENTATION_TYPE_CLASS);
        task.setImplementation(Delegate.class.getName());
        task.setAsynchronous(asynchronous);
        task.setNotExclusive(asynchronous);
        return task;
    }

    private static FlowNode timer() {
        TimerEventDefinition date = new TimerEventDefinition();
        date.setTimeDate("${due}");
        IntermediateCatchEvent event = new IntermediateCatchEvent();
        event.addEventDefinition(date);
        return event;
    }

    /** Deploys the nodes as one straight line, and returns the id of its definition. */
    private static String deploy(RepositoryService repository, String key, FlowNode... inner) {
        List<FlowNode> nodes = new ArrayList<>(List.of(inner));
        nodes.add(0, new StartEvent());
        nodes.add(new EndEvent());
        org.flowable.bpmn.model.Process process = new org.flowable.bpmn.model.Process();
        process.setId(key);
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).setId(key + i);
            process.addFlowElement(nodes.get(i));
            if (i > 0) {
                process.addFlowElement(new SequenceFlow(key + (i - 1), key + i));
            }
        }
        BpmnModel model = new BpmnModel();
        model.addProcess(process);
        repository.createDeployment().addBpmnModel(key + ".bpmn", model).deploy();
        return repository
                .createProcessDefinitionQuery()
                .processDefinitionKey(key)
                .singleResult()
                .getId();
    }

    @Override
    public void startThreeSteps(String id) {
        runtime.startProcessInstanceById(threeSteps);
    }

    @Override
    public String startSleeper(String id, Instant due) {
        return runtime.createProcessInstanceBuilder()
                .processDefinitionId(sleeper)
                .transientVariable("due", due)
                .businessKey(due.toString())
                .start()
                .getId();
    }

    @Override
    public void control(String instance) {
        runtime.suspendProcessInstanceById(instance);
    }

    @Override
    public long unfinished() {
        return sql("select count(*) from act_ru_execution where suspension_state_ = 1 and parent_id_ is null");
    }

    /** Its history is off, so the count of steps is the only check. */
    @Override
    public void checkCompleted(long instances) {}
}
