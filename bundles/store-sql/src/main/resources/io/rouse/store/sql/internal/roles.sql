-- Creates the five PostgreSQL roles of one Rouse store. It is safe to repeat, and must be after a migration.
-- Run it in the store's database, with the store's schema first in the search path, as a superuser or as the tables'
-- owner with CREATEROLE. The roles cannot log in: grant them to the logins that need them.
do $rouse$
declare
  -- Roles belong to the whole cluster, so each store's names begin in a way of their own.
  prefix text := lower(regexp_replace(
    concat_ws('_', current_database(), nullif(current_schema(), 'public')), '\W', '_', 'g')) || '_';
  -- No role can remove an entry of the audit trail that is younger than this, whatever audit.retention says.
  audit_kept_at_least interval := '30 days';

  purpose text := format('Rouse store in database %I, schema %I', current_database(), current_schema());
  roles text[] := array['workflow_administrators', 'workflow_management_service_users', 'workflow_activation_users',
    'instance_store_observers', 'instance_store_users'];
  name text;
  statement text;
begin
  if to_regclass(format('%I.rouse_store', current_schema())) is null then
    raise 'There is no %. Create its tables with workflow:database-migrate.', purpose;
  end if;
  if octet_length(prefix) > 30 then
    raise 'The prefix % makes the names too long. Set one of at most 30 bytes at the top of this script.', prefix;
  end if;

  foreach name in array roles loop
    name := prefix || name;
    if to_regrole(quote_ident(name)) is null then
      execute format('create role %I nologin', name);
      execute format('comment on role %I is %L', name, purpose);
    elsif shobj_description(to_regrole(quote_ident(name)), 'pg_authid') is distinct from purpose then
      raise 'The role % serves something else. Set another prefix at the top of this script.', name;
    end if;
    execute format('grant connect on database %I to %I', current_database(), name);
    execute format('grant usage on schema %I to %I', current_schema(), name);
    execute format('grant select on rouse_store, rouse_workflow, rouse_node, rouse_document to %I', name);
  end loop;

  for name, statement in
    select policyname, tablename from pg_policies where schemaname = current_schema() and policyname like 'rouse\_%'
  loop
    execute format('drop policy %I on %I', name, statement);
  end loop;

  foreach statement in array array[
    -- 1: workflow_administrators enqueue commands, and keep users, tokens, grants and bulk jobs.
    'grant select, update (commands) on rouse_instance to %1$I',
    'grant select, insert on rouse_command, rouse_audit to %1$I',
    'grant insert, update, delete on rouse_document to %1$I',

    -- 2: workflow_management_service_users dequeue commands and carry them out, which may signal a parent.
    'grant select, insert, update, delete on rouse_command to %2$I',
    'grant select, update, delete on rouse_instance to %2$I',
    'grant select, delete on rouse_entry, rouse_attribute to %2$I',
    'grant select, insert, delete on rouse_signal to %2$I',
    'grant select, insert, delete on rouse_audit to %2$I',
    -- A write locks its holder's lease, and locking a row takes the right to update some column.
    'grant update (description) on rouse_node to %2$I',

    -- 3: workflow_activation_users find out which workflows have work, and when.
    'grant select (claimable, due) on rouse_instance to %3$I',

    -- 4: instance_store_observers read instances, the queue and the audit trail.
    'grant select on rouse_instance, rouse_entry, rouse_signal, rouse_attribute, rouse_command, rouse_audit to %4$I',

    -- 5: instance_store_users hold leases, and load and save instances.
    'grant select, insert, update, delete on rouse_instance, rouse_signal, rouse_attribute to %5$I',
    'grant select, insert, delete on rouse_entry, rouse_recent_claim to %5$I',
    'grant insert, update, delete on rouse_node, rouse_document to %5$I',
    'grant insert, update on rouse_workflow to %5$I',
    'grant select, insert on rouse_command to %5$I',

    -- Only administrators enqueue, but a parent that ends takes its children with it.
    'alter table rouse_command enable row level security',
    'create policy rouse_read on rouse_command for select using (true)',
    'create policy rouse_receive on rouse_command for update using (true)',
    'create policy rouse_complete on rouse_command for delete using (true)',
    'create policy rouse_enqueue on rouse_command for insert to %1$I with check (true)',
    'create policy rouse_cascade on rouse_command for insert to %2$I, %5$I with check
       ((select i.parent from rouse_instance i where i.run = rouse_command.run) is not null)',

    'alter table rouse_document enable row level security',
    'create policy rouse_administer on rouse_document to %1$I using (true)',
    'create policy rouse_share on rouse_document using (kind not in (''user'', ''token'', ''grant'', ''job''))',

    'alter table rouse_audit enable row level security',
    'create policy rouse_read on rouse_audit for select using (true)',
    'create policy rouse_append on rouse_audit for insert with check (true)',
    'create policy rouse_retention on rouse_audit for delete
       using (at < cast(extract(epoch from now() - interval %6$L) * 1000 as bigint))'
  ] loop
    execute format(statement, prefix || roles[1], prefix || roles[2], prefix || roles[3], prefix || roles[4],
      prefix || roles[5], audit_kept_at_least);
  end loop;

  raise notice 'The roles are %', (select string_agg(prefix || role, ', ') from unnest(roles) role);
end
$rouse$;
