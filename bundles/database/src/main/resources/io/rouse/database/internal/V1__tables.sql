-- Times are milliseconds since 1970 by the database's clock. Each engine fills in the placeholders.

-- One row. A release can use the store if it knows a format of at least oldest_format.
create table rouse_store (
  id ${uuid} not null,
  format integer not null,
  oldest_format integer not null
);
insert into rouse_store values ('${storeId}', 1, 1);

create table rouse_node (
  id ${uuid} not null primary key,
  joined bigint not null,
  expires bigint not null,
  description text not null
);

create table rouse_workflow (
  id ${serialKey},
  name ${name} not null,
  version integer not null,
  application text not null,
  unique (name, version)
);

-- The last second's claims of the workflows that have a rate limit.
create table rouse_recent_claim (
  workflow ${name} not null,
  at bigint not null,
  instances integer not null
);
create index rouse_recent_claim_workflow on rouse_recent_claim (workflow);

-- status: 0 runnable, 1 waiting, 2 running, 3 suspended, 4 completed, 5 failed, 6 canceled, 7 terminated.
-- claimable: the workflow, if the instance is to be claimed when it is due.
-- commands: the number of the last command that was enqueued.
-- misdated: whether the time in the run key is other than created, which then cannot be searched by that key.
create table rouse_instance (
  run ${uuid} not null primary key,
  fence bigint not null,
  signals bigint not null,
  commands bigint not null default 0,
  last_command bigint not null,
  created bigint not null,
  updated bigint not null,
  due bigint,
  workflow integer not null,
  status integer not null,
  claimable integer generated always as
    (case when holder is null and status < 2 and due is not null then workflow end) stored,
  holder ${uuid},
  parent ${uuid},
  attached boolean not null,
  cancel_requested boolean not null,
  orphaned boolean not null,
  misdated boolean not null,
  id ${name} not null unique,
  suspended_by text,
  waits_for text,
  reason text,
  input ${bytes} not null,
  result ${bytes}
) ${churning};

-- No two indexes of a table can serve the same look-up, so statistics cannot lead a plan to the wrong one.
create index rouse_instance_claimable on rouse_instance (claimable, due) where claimable is not null;
create index rouse_instance_due on rouse_instance (due) where claimable is null and due is not null;
create index rouse_instance_status on rouse_instance (status, workflow, ${orderedRun});
create index rouse_instance_holder on rouse_instance (holder) where holder is not null;
create index rouse_instance_parent on rouse_instance (parent) where parent is not null;
create index rouse_instance_updated on rouse_instance (updated) where holder is null;
create index rouse_instance_misdated on rouse_instance (created) where misdated;

create table rouse_entry (
  run ${uuid} not null,
  number bigint not null,
  place bigint not null,
  at bigint not null,
  millis bigint not null,
  kind integer not null,
  name text not null,
  data ${bytes} not null,
  primary key (run, number)
);

-- taken: when a continue-as-new left the signal behind.
create table rouse_signal (
  run ${uuid} not null,
  number bigint not null,
  at bigint not null,
  taken bigint,
  name text not null,
  key ${name} not null,
  payload ${bytes} not null,
  answer ${bytes},
  primary key (run, number)
);
create unique index rouse_signal_key on rouse_signal ((cast(run as text) || key));

create table rouse_attribute (
  run ${uuid} not null,
  name ${name} not null,
  value ${name} not null,
  primary key (run, name)
);
create index rouse_attribute_value on rouse_attribute ((name || '=' || value));

create table rouse_document (
  kind ${name} not null,
  name ${name} not null,
  revision bigint not null,
  content text not null,
  primary key (kind, name)
);

-- available: when its lock or its delay runs out. errors: each ends with the character U+001E.
create table rouse_command (
  run ${uuid} not null,
  number bigint not null,
  enqueued bigint not null,
  available bigint not null,
  deliveries bigint not null default 0,
  attempts integer not null default 0,
  locked boolean not null default false,
  failed boolean not null default false,
  forced boolean not null,
  instance_id text not null,
  kind text not null,
  caller text not null,
  via text not null,
  reason text,
  errors text not null default '',
  primary key (run, number)
) ${churning};

create table rouse_audit (
  id ${uuid} not null primary key,
  at bigint not null,
  command bigint not null,
  run ${uuid},
  action text not null,
  workflow text,
  instance_id ${name},
  caller text not null,
  via text not null,
  reason text,
  outcome text not null,
  detail text
);
create index rouse_audit_instance on rouse_audit (instance_id);
create index rouse_audit_at on rouse_audit (at);
